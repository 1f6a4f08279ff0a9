// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title A list of affine points, as bytes: x ‖ y for each, big-endian
/// @dev The index is not checked against the length.
library Points {
    uint256 internal constant BYTES_EACH = 64;

    function get(bytes memory points, uint256 index) internal pure returns (uint256 x, uint256 y) {
        assembly ("memory-safe") {
            let start := add(points, shl(6, index))
            x := mload(add(start, 32))
            y := mload(add(start, 64))
        }
    }

    function set(bytes memory points, uint256 index, uint256 x, uint256 y) internal pure {
        assembly ("memory-safe") {
            let start := add(points, shl(6, index))
            mstore(add(start, 32), x)
            mstore(add(start, 64), y)
        }
    }
}
