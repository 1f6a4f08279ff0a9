// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title Giving back working memory
/// @dev Solidity frees nothing, and memory's price grows with its square. Without this, each
/// further signature in one call would cost more than the last.
library Memory {
    function mark() internal pure returns (uint256 free) {
        assembly ("memory-safe") {
            free := mload(0x40)
        }
    }

    /// @dev Nothing that was allocated after `mark` may be used again.
    function release(uint256 free) internal pure {
        assembly ("memory-safe") {
            mstore(0x40, free)
        }
    }
}
