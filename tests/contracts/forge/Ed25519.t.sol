// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Ed25519} from "contracts/Ed25519.sol";
import {Ed25519Generator} from "contracts/internal/Ed25519Generator.sol";
import {Edwards25519} from "contracts/internal/Edwards25519.sol";
import {Memory} from "contracts/internal/Memory.sol";
import {Points} from "contracts/internal/Points.sol";
import {Sha512} from "contracts/internal/Sha512.sol";
import {assertNeverFalse, soilMemory, VM} from "./Test.sol";

contract Ed25519Test {
    uint256 private constant P = Edwards25519.P;
    uint256 private constant L = 2 ** 252 + 27742317777372353535851937790883648493;

    // RFC 8032, section 7.1, test 1, whose message is empty.
    bytes32 private constant KEY =
        0xd75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a;
    bytes32 private constant R = 0xe5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155;
    bytes32 private constant S = 0x5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b;

    function verify(bytes memory message) public view returns (bool) {
        return Ed25519.verify(message, R, S, KEY);
    }

    function testAcceptsAKnownAnswerForItsMessageAlone(
        bytes memory message,
        uint256 soil
    ) external view {
        soilMemory(soil);
        VM.assertTrue(verify(""));
        VM.assertTrue(verify(message) == (message.length == 0));
    }

    function testRefusesAnyWordsWithoutReverting(bytes32 r, bytes32 s, bytes32 key) external view {
        // The last byte is S's highest.
        VM.assertFalse(Ed25519.verify("", r, s & ~bytes32(uint256(0xf0)), key));
    }

    function testRevertsRatherThanRefusesForLackOfGas() external view {
        assertNeverFalse(address(this), abi.encodeCall(this.verify, ("")), 230_000, 500);
    }

    function testGivesBackItsMemory() external view {
        bytes memory message = "";
        uint256 free = Memory.mark();
        VM.assertTrue(verify(message));
        VM.assertEq(Memory.mark(), free);
    }

    /// With G as the second point too, the two terms are equal or opposite in places.
    function testMultipliesGTwice(uint256 a, uint256 b) external view {
        (uint256 x, uint256 y) = Points.get(Ed25519Generator.MULTIPLES, 0);
        (uint256 sumX, uint256 sumY) = Ed25519.multiply(a % L, b % L, x, y);
        (x, y) = Ed25519.multiply(addmod(a, b, L), 0, x, y);
        VM.assertEq(abi.encode(sumX, sumY), abi.encode(x, y));
    }

    function testHoldsTheGeneratorsMultiples() external view {
        bytes memory multiples = Ed25519Generator.MULTIPLES;
        // G has y = 4/5 and an even x.
        (, uint256 y) = Points.get(multiples, 0);
        VM.assertEq(mulmod(y, 5, P), 4);
        (bool isPoint, uint256 x, ) = Edwards25519.decode(y);
        VM.assertTrue(isPoint);
        bytes memory expected = new bytes(32 * Points.BYTES_EACH);
        for (uint256 i = 0; i < 32; ++i) {
            (uint256 multipleX, uint256 multipleY) = Ed25519.multiply(0, 2 * i + 1, x, y);
            Points.set(expected, i, multipleX, multipleY);
        }
        VM.assertEq(multiples, expected);
    }

    /// Nobody can sign under the points with y + p, so only this shows that they are refused.
    function testDecodesOnlyCanonicalEncodings() external view {
        uint256 points = 0;
        for (uint256 y = 0; y < 19; ++y) {
            if (isEncoding(y)) ++points;
            VM.assertFalse(isEncoding(y + P));
        }
        VM.assertEq(points, 12);
        VM.assertFalse(isEncoding(1 | (1 << 255)));
    }

    /// FIPS 180-4's example.
    function testHashesAbc() external pure {
        (bytes32 first, bytes32 last) = Sha512.hash("abc");
        VM.assertEq(first, 0xddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a);
        VM.assertEq(last, 0x2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f);
    }

    function isEncoding(uint256 encoding) private view returns (bool isPoint) {
        (isPoint, , ) = Edwards25519.decode(encoding);
    }
}
