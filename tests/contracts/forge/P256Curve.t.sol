// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {P256Curve} from "contracts/internal/P256Curve.sol";
import {P256Generator} from "contracts/internal/P256Generator.sol";
import {Points} from "contracts/internal/Points.sol";
import {Precompiles} from "contracts/internal/Precompiles.sol";
import {Schedule} from "contracts/internal/Schedule.sol";
import {VM} from "./Test.sol";

contract P256CurveTest {
    using Schedule for uint256[];

    uint256 private constant N = P256Curve.N;
    uint256 private constant P = P256Curve.P;

    /// Three terms of a few bits, each G or −G times a scalar, meet as equal points, as opposite
    /// points and at infinity in every order, and several times in one word.
    function testSumsEverySmallScheduleOfOnePoint() external view {
        bytes[2] memory points = [
            abi.encode(P256Generator.X, P256Generator.Y),
            abi.encode(P256Generator.X, P - P256Generator.Y)
        ];
        for (uint256 bits = 0; bits < 1 << 12; ++bits) {
            uint256[] memory schedule = new uint256[](4);
            uint256 total = 0;
            for (uint256 term = 0; term < 3; ++term) {
                uint256 scalar = (bits >> (4 * term)) & 7;
                uint256 sign = (bits >> (4 * term + 3)) & 1;
                schedule.addMultiple(scalar, points[sign], 2);
                total = addmod(total, sign == 0 ? scalar : N - scalar, N);
            }
            assertSum(schedule, total);
        }
    }

    function testMultipliesByAnyScalar(uint256 scalar) external view {
        uint256[] memory schedule = new uint256[](257);
        schedule.addMultiple(scalar, P256Generator.MULTIPLES, P256Generator.WIDTH);
        assertSum(schedule, scalar % N);
    }

    function testFindsOddMultiples(uint256 seed) external view {
        uint256 secret = (seed % (N - 1)) + 1;
        (uint256 x, uint256 y) = VM.publicKeyP256(secret);
        assertOddMultiples(P256Curve.oddMultiples(x, y), secret, 8);
    }

    function testHoldsTheGeneratorsMultiples() external pure {
        assertOddMultiples(P256Generator.MULTIPLES, 1, 32);
        assertOddMultiples(P256Generator.HIGH_MULTIPLES, 1 << 128, 32);
    }

    function assertOddMultiples(bytes memory points, uint256 secret, uint256 count) private pure {
        bytes memory expected = new bytes(count * Points.BYTES_EACH);
        for (uint256 i = 0; i < count; ++i) {
            (uint256 x, uint256 y) = VM.publicKeyP256(mulmod(2 * i + 1, secret, N));
            Points.set(expected, i, x, y);
        }
        VM.assertEq(points, expected);
    }

    function assertSum(uint256[] memory schedule, uint256 scalar) private view {
        (uint256 x, uint256 z) = P256Curve.sum(schedule);
        if (scalar == 0) return VM.assertEq(z, 0);
        (uint256 expected, ) = VM.publicKeyP256(scalar);
        VM.assertEq(mulmod(x, Precompiles.invert(mulmod(z, z, P), P), P), expected);
    }
}
