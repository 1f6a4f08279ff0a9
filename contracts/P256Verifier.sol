// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {P256} from "./P256.sol";

/// @title The library P256 as a contract, which never uses the precompile
contract P256Verifier {
    /// @notice Whether (r, s) signs the digest under the key (x, y). A high s is accepted.
    function verify(
        bytes32 digest,
        uint256 r,
        uint256 s,
        uint256 x,
        uint256 y
    ) external view returns (bool) {
        return P256.verifyInSolidity(digest, r, s, x, y);
    }

    /// @notice The same in less gas, given the signature's recovery id. A wrong one gives false.
    function verifyWithHint(
        bytes32 digest,
        uint256 r,
        uint256 s,
        uint256 x,
        uint256 y,
        uint256 hint
    ) external view returns (bool) {
        return P256.verifyWithHint(digest, r, s, x, y, hint);
    }
}
