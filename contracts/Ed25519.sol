// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Ed25519Generator} from "./internal/Ed25519Generator.sol";
import {Edwards25519} from "./internal/Edwards25519.sol";
import {Memory} from "./internal/Memory.sol";
import {Schedule} from "./internal/Schedule.sol";
import {Sha512} from "./internal/Sha512.sol";

/// @title Ed25519 verification, by RFC 8032 section 5.1.7, with its choices made strictly
/// @notice The key A and the point R are canonical and not of small order, S is below L, and
/// S·G = R + k·A holds without the cofactor, for k = SHA-512(R ‖ A ‖ message) mod L.
library Ed25519 {
    using Schedule for uint256[];

    /// @dev The order of G.
    uint256 private constant L = 2 ** 252 + 27742317777372353535851937790883648493;
    uint256 private constant TWO_TO_256_MOD_L = (type(uint256).max % L) + 1;

    /// @notice False for every invalid input. It reverts only for lack of gas.
    /// @dev r, s and publicKey are the bytes of RFC 8032, in their order.
    function verify(
        bytes memory message,
        bytes32 r,
        bytes32 s,
        bytes32 publicKey
    ) internal view returns (bool) {
        (bool isPoint, uint256 x, uint256 y) = Edwards25519.decode(littleEndian(publicKey));
        if (!isPoint || Edwards25519.hasSmallOrder(x, y) || littleEndian(s) >= L) return false;
        uint256 k = challenge(message, r, publicKey);
        (x, y) = multiply(littleEndian(s), k, Edwards25519.P - x, y);
        // Comparing encodings refuses an R that is off the curve or not canonical.
        return Edwards25519.encode(x, y) == littleEndian(r) && !Edwards25519.hasSmallOrder(x, y);
    }

    /// @dev a·G + b·(x, y), for scalars below 2^253 and a point of the curve.
    function multiply(
        uint256 a,
        uint256 b,
        uint256 x,
        uint256 y
    ) internal view returns (uint256, uint256) {
        uint256 free = Memory.mark();
        uint256[] memory schedule = new uint256[](254);
        schedule.addMultiple(a, Ed25519Generator.MULTIPLES, Ed25519Generator.WIDTH);
        schedule.addMultiple(b, Edwards25519.oddMultiples(x, y), Edwards25519.WIDTH);
        (x, y) = Edwards25519.sum(schedule);
        Memory.release(free);
        return (x, y);
    }

    function challenge(
        bytes memory message,
        bytes32 r,
        bytes32 publicKey
    ) private pure returns (uint256) {
        uint256 free = Memory.mark();
        (bytes32 low, bytes32 high) = Sha512.hash(bytes.concat(r, publicKey, message));
        Memory.release(free);
        return addmod(littleEndian(low), mulmod(littleEndian(high), TWO_TO_256_MOD_L, L), L);
    }

    /// @dev Swaps neighbouring bytes, then pairs of bytes, and so on up to halves.
    function littleEndian(bytes32 data) private pure returns (uint256 value) {
        value = uint256(data);
        unchecked {
            for (uint256 bits = 8; bits < 256; bits *= 2) {
                // The lower of each two neighbours: 00ff00ff…, 0000ffff…, and so on.
                uint256 lower = type(uint256).max / ((1 << bits) + 1);
                value = ((value & lower) << bits) | ((value >> bits) & lower);
            }
        }
    }
}
