// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Memory} from "contracts/internal/Memory.sol";
import {P256} from "contracts/P256.sol";
import {assertNeverFalse, soilMemory, VM} from "./Test.sol";

struct Claim {
    bytes32 digest;
    uint256 r;
    uint256 s;
    uint256 x;
    uint256 y;
}

function signed(uint256 seed, bytes32 digest) pure returns (Claim memory) {
    uint256 secret = (seed % (P256.N - 1)) + 1;
    (bytes32 r, bytes32 s) = VM.signP256(secret, digest);
    (uint256 x, uint256 y) = VM.publicKeyP256(secret);
    return Claim(digest, uint256(r), uint256(s), x, y);
}

/// What holds on every chain.
abstract contract P256Test {
    function verify(Claim memory claim) public view returns (bool) {
        return P256.verify(claim.digest, claim.r, claim.s, claim.x, claim.y);
    }

    function verifyWithHint(Claim memory claim, uint256 hint) public view returns (bool) {
        return P256.verifyWithHint(claim.digest, claim.r, claim.s, claim.x, claim.y, hint);
    }

    function testAcceptsBothFormsOfS(uint256 seed, bytes32 digest) external view {
        Claim memory claim = signed(seed, digest);
        soilMemory(~seed);
        VM.assertTrue(verify(claim));
        claim.s = P256.N - claim.s;
        VM.assertTrue(verify(claim));
    }

    function testRefusesAnotherDigest(uint256 seed, bytes32 digest, uint8 bit) external view {
        Claim memory claim = signed(seed, digest);
        claim.digest ^= bytes32(1 << uint256(bit));
        // The precompile's answer would be a 1, where it now leaves nothing.
        soilMemory(1);
        VM.assertFalse(verify(claim));
    }

    function testRefusesAnyWordsWithoutReverting(Claim memory claim, uint8 hint) external view {
        VM.assertFalse(verify(claim));
        VM.assertFalse(verifyWithHint(claim, hint % 5));
    }

    function testRevertsRatherThanRefusesForLackOfGas() external view {
        bytes memory input = abi.encodeCall(this.verify, (signed(1, "digest")));
        assertNeverFalse(address(this), input, 200_000, 500);
    }
}

contract P256WithoutPrecompileTest is P256Test {
    function testFindsNoPrecompile() external view {
        VM.assertFalse(P256.hasPrecompile());
    }

    function testOneHintPasses(uint256 seed, bytes32 digest) external view {
        Claim memory claim = signed(seed, digest);
        soilMemory(~seed);
        VM.assertTrue(verifyWithHint(claim, 0) != verifyWithHint(claim, 1));
    }

    function testGivesBackItsMemory() external view {
        Claim memory claim = signed(1, "digest");
        uint256 free = Memory.mark();
        VM.assertTrue(verify(claim));
        VM.assertEq(Memory.mark(), free);
        VM.assertTrue(verifyWithHint(claim, 0) != verifyWithHint(claim, 1));
        VM.assertLt(Memory.mark(), free + 1024);
    }

    function testTakesNoOtherAnswerAtThatAddressForAYes() external {
        Claim memory claim = signed(1, "digest");
        claim.digest = "another";
        // Each stores a word and returns some bytes: a 0; a 2; a 1 and another word.
        bytes[3] memory codes = [
            bytes(hex"5f5f5260205ff3"),
            hex"60025f5260205ff3",
            hex"60015f5260405ff3"
        ];
        for (uint256 i = 0; i < codes.length; ++i) {
            VM.etch(address(0x100), codes[i]);
            VM.assertFalse(verify(claim));
        }
    }
}

/// forge-config: default.evm_version = "osaka"
contract P256WithPrecompileTest is P256Test {
    function testFindsThePrecompile() external view {
        VM.assertTrue(P256.hasPrecompile());
    }

    function testRefusalRunsNoLadder() external view {
        Claim memory claim = signed(1, "digest");
        claim.digest = "another";
        VM.assertFalse(this.verify{gas: 17_000}(claim));
    }
}
