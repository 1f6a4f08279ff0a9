// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {P256Table} from "./P256Table.sol";

/// @title The library P256Table as a contract
contract P256TableVerifier {
    /// @notice Whether (r, s) signs the digest under the table's key. A high s is accepted. The
    /// table's address is the public key: never take it from a caller.
    function verify(
        bytes32 digest,
        uint256 r,
        uint256 s,
        address table
    ) external view returns (bool) {
        return P256Table.verify(digest, r, s, table);
    }
}
