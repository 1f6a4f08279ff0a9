// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Ed25519} from "./Ed25519.sol";

/// @title The library Ed25519 as a contract
contract Ed25519Verifier {
    /// @notice Whether r ‖ s signs the message under the key, each as its bytes in RFC 8032.
    function verify(
        bytes calldata message,
        bytes32 r,
        bytes32 s,
        bytes32 publicKey
    ) external view returns (bool) {
        return Ed25519.verify(message, r, s, publicKey);
    }
}
