// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title Base64url without padding, by RFC 4648 section 5
library Base64Url {
    /// @dev 0x01 in every byte.
    uint256 private constant ONES =
        0x0101010101010101010101010101010101010101010101010101010101010101;

    /// @dev The encoding as a JSON string, between quotes.
    function quote(bytes memory data) internal pure returns (bytes memory text) {
        unchecked {
            uint256 letters = (4 * data.length + 2) / 3;
            // With room for the whole of the last word written.
            text = new bytes(letters + 33);
            for (uint256 chunk = 0; 24 * chunk < data.length; ++chunk) {
                uint256 word;
                assembly ("memory-safe") {
                    let offset := mul(24, chunk)
                    let pastTheEnd := shr(shl(3, sub(mload(data), offset)), not(0))
                    word := shr(64, and(mload(add(add(data, 32), offset)), not(pastTheEnd)))
                }
                word = toLetters(spread(word));
                assembly ("memory-safe") {
                    mstore(add(add(text, 33), shl(5, chunk)), word)
                }
            }
            assembly ("memory-safe") {
                mstore(text, add(letters, 2))
                mstore8(add(text, 32), 0x22)
                mstore8(add(add(text, 33), letters), 0x22)
            }
        }
    }

    /// @dev 192 bits as 32 bytes of 6 bits each. Every step moves the upper half of each group up.
    function spread(uint256 bits) private pure returns (uint256) {
        uint256 lower = bits & type(uint96).max;
        bits = lower | ((bits ^ lower) << 32);
        lower = bits & 0x00000000000000000000ffffffffffff00000000000000000000ffffffffffff;
        bits = lower | ((bits ^ lower) << 16);
        lower = bits & 0x0000000000ffffff0000000000ffffff0000000000ffffff0000000000ffffff;
        bits = lower | ((bits ^ lower) << 8);
        lower = bits & 0x00000fff00000fff00000fff00000fff00000fff00000fff00000fff00000fff;
        bits = lower | ((bits ^ lower) << 4);
        lower = bits & 0x003f003f003f003f003f003f003f003f003f003f003f003f003f003f003f003f;
        return lower | ((bits ^ lower) << 2);
    }

    /// @dev The alphabet has five runs: "A" from 0, "a" from 26, "0" from 52, "-" at 62 and "_" at
    /// 63. Each adds the jump from the run before it.
    function toLetters(uint256 values) private pure returns (uint256 letters) {
        unchecked {
            letters = values + 65 * ONES + 6 * atLeast(values, 26) + 49 * atLeast(values, 63);
            letters -= 75 * atLeast(values, 52) + 13 * atLeast(values, 62);
        }
    }

    /// @dev 1 in each byte whose value, below 64, is at least the limit.
    function atLeast(uint256 values, uint256 limit) private pure returns (uint256) {
        unchecked {
            return ((values + (128 - limit) * ONES) >> 7) & ONES;
        }
    }
}
