// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Base64Url} from "./Base64Url.sol";
import {Json} from "./Json.sol";

/// @title The type and the challenge in an assertion's clientDataJSON
/// @dev Comparing bytes at the caller's indexes is not enough: `"challenge":"…"` may also stand in
/// a nested object, or at the end of a name such as `"x\"challenge"`. So this walks the outer
/// object.
library ClientData {
    using Json for bytes;

    bytes3 private constant BYTE_ORDER_MARK = 0xefbbbf;

    /// @dev Whether the outer object has one member "type", at typeIndex and with the value
    /// "webauthn.get", and one member "challenge", at challengeIndex and with that challenge.
    function matches(
        bytes memory json,
        uint256 typeIndex,
        uint256 challengeIndex,
        bytes memory challenge
    ) internal pure returns (bool) {
        unchecked {
            (bytes1 separator, uint256 offset) = json.next(bytes3(json) == BYTE_ORDER_MARK ? 3 : 0);
            if (separator != "{") return false;
            uint256 matched = 0;
            do {
                (bytes32 name, uint256 nameAt, uint256 valueAt) = readName(json, offset + 1);
                if (name == 0) return false;
                if (name == keccak256('"type"')) {
                    if (nameAt != typeIndex) return false;
                    offset = expectString(json, valueAt, keccak256('"webauthn.get"'));
                    ++matched;
                } else if (name == keccak256('"challenge"')) {
                    if (nameAt != challengeIndex) return false;
                    offset = expectString(json, valueAt, keccak256(Base64Url.quote(challenge)));
                    ++matched;
                } else {
                    offset = json.skipValue(valueAt);
                }
                (separator, offset) = json.next(offset);
            } while (separator == ",");
            (, offset) = json.next(offset + 1);
            return matched == 2 && separator == "}" && offset == json.length;
        }
    }

    /// @dev Reads `"name":` from `offset` on. The name's hash includes its quotes. It is 0 for
    /// anything else, and for a name with a Unicode escape, which could be another spelling of
    /// ours.
    function readName(
        bytes memory json,
        uint256 offset
    ) private pure returns (bytes32 name, uint256 nameAt, uint256 valueAt) {
        bytes1 letter;
        (letter, nameAt) = json.next(offset);
        if (letter != '"') return (0, 0, 0);
        (uint256 end, bool hasUnicodeEscape) = json.skipString(nameAt);
        (letter, offset) = json.next(end);
        if (letter != ":" || hasUnicodeEscape) return (0, 0, 0);
        return (json.hashOf(nameAt, end), nameAt, offset + 1);
    }

    /// @dev The index after the string from `offset` on, if it has that hash. Otherwise the length,
    /// where no closing brace can follow.
    function expectString(
        bytes memory json,
        uint256 offset,
        bytes32 hash
    ) private pure returns (uint256 end) {
        (, offset) = json.next(offset);
        (end, ) = json.skipString(offset);
        if (json.hashOf(offset, end) != hash) end = json.length;
    }
}
