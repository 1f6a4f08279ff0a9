// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title Stepping over the parts of JSON text
/// @dev This finds the structure of valid JSON, and does not validate. Any text and any index are
/// safe: past the end there are only zero bytes, which are no part of JSON.
library Json {
    /// @dev 0x01 in every byte.
    uint256 private constant ONES =
        0x0101010101010101010101010101010101010101010101010101010101010101;
    /// @dev Sets of bytes, with bit b set for the byte b: tab, line feed, carriage return and
    /// space; then quote, comma, and the four brackets.
    uint256 private constant WHITE_SPACE = 0x100002600;
    uint256 private constant STRUCTURE = 0x28000000280000000000100400000000;

    /// @dev The first byte from `offset` on that is not white space, and its index.
    function next(
        bytes memory json,
        uint256 offset
    ) internal pure returns (bytes1 found, uint256 index) {
        assembly ("memory-safe") {
            for {
                index := offset
            } lt(index, mload(json)) {
                index := add(index, 1)
            } {
                let letter := byte(0, mload(add(add(json, 32), index)))
                if iszero(and(shr(letter, WHITE_SPACE), 1)) {
                    found := shl(248, letter)
                    break
                }
            }
        }
    }

    /// @dev The index after the string that opens at `offset`, or the length if it never closes.
    /// Also whether it holds a backslash and u.
    function skipString(
        bytes memory json,
        uint256 offset
    ) internal pure returns (uint256 end, bool hasUnicodeEscape) {
        unchecked {
            for (end = offset + 1; end < json.length;) {
                (uint256 plain, bytes2 then) = plainBytes(json, end);
                end += plain;
                if (plain == 32) continue;
                if (bytes1(then) == '"')
                    return (end < json.length ? end + 1 : json.length, hasUnicodeEscape);
                if (then == "\\u") hasUnicodeEscape = true;
                end += 2;
            }
            end = json.length;
        }
    }

    /// @dev The index of the comma or closing bracket after the value at `offset`, or the length.
    function skipValue(bytes memory json, uint256 offset) internal pure returns (uint256) {
        unchecked {
            uint256 depth = 0;
            while (true) {
                bytes1 letter;
                (letter, offset) = nextStructure(json, offset);
                if (letter == '"') {
                    (offset, ) = skipString(json, offset);
                    continue;
                }
                if (letter == "{" || letter == "[") ++depth;
                else if (depth == 0 || letter == 0) break;
                else if (letter != ",") --depth;
                ++offset;
            }
            return offset;
        }
    }

    /// @dev The hash of the bytes from `start` up to `end`, which is within the text.
    function hashOf(
        bytes memory json,
        uint256 start,
        uint256 end
    ) internal pure returns (bytes32 hash) {
        assembly ("memory-safe") {
            hash := keccak256(add(add(json, 32), start), sub(end, start))
        }
    }

    /// @dev The first quote, comma or bracket from `offset` on, and its index.
    function nextStructure(
        bytes memory json,
        uint256 offset
    ) private pure returns (bytes1 found, uint256 index) {
        assembly ("memory-safe") {
            for {
                index := offset
            } lt(index, mload(json)) {
                index := add(index, 1)
            } {
                let letter := byte(0, mload(add(add(json, 32), index)))
                if and(shr(letter, STRUCTURE), 1) {
                    found := shl(248, letter)
                    break
                }
            }
        }
    }

    /// @dev How many of the 32 bytes from `offset` come before a quote or a backslash, and the two
    /// bytes there. It looks past the text's end, so the caller compares with the length.
    function plainBytes(
        bytes memory json,
        uint256 offset
    ) private pure returns (uint256 count, bytes2 then) {
        assembly ("memory-safe") {
            offset := add(add(json, 32), offset)
            let word := mload(offset)
            let low := mul(ONES, 0x7f)
            // Adding 0x7f to a byte's low seven bits sets its top bit unless they were all 0.
            let notQuote := add(and(xor(word, mul(ONES, 0x22)), low), low)
            let notBackslash := add(and(xor(word, mul(ONES, 0x5c)), low), low)
            let marks := and(shr(7, not(or(and(notQuote, notBackslash), word))), ONES)
            // Mark every byte after the first mark too. A product with ONES sums them in its top
            // byte.
            marks := or(marks, shr(8, marks))
            marks := or(marks, shr(16, marks))
            marks := or(marks, shr(32, marks))
            marks := or(marks, shr(64, marks))
            marks := or(marks, shr(128, marks))
            count := sub(32, shr(248, mul(marks, ONES)))
            then := and(mload(add(offset, count)), shl(240, 0xffff))
        }
    }
}
