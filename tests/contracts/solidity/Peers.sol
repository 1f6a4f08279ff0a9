// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {P256 as OzP256} from "@openzeppelin/contracts/utils/cryptography/P256.sol";
import {WebAuthn as OzWebAuthn} from "@openzeppelin/contracts/utils/cryptography/WebAuthn.sol";
import {WebAuthn as SoladyWebAuthn} from "solady/src/utils/WebAuthn.sol";

// Other libraries, behind the interfaces of our contracts.

contract OpenZeppelinP256Verifier {
    function verify(
        bytes32 digest,
        uint256 r,
        uint256 s,
        uint256 x,
        uint256 y
    ) external view returns (bool) {
        return OzP256.verifySolidity(digest, bytes32(r), bytes32(s), bytes32(x), bytes32(y));
    }
}

contract OpenZeppelinWebAuthnVerifier {
    function verify(
        bytes memory challenge,
        bool requireUserVerification,
        OzWebAuthn.WebAuthnAuth memory auth,
        uint256 x,
        uint256 y
    ) external view returns (bool) {
        return OzWebAuthn.verify(challenge, auth, bytes32(x), bytes32(y), requireUserVerification);
    }
}

contract SoladyWebAuthnVerifier {
    function verify(
        bytes memory challenge,
        bool requireUserVerification,
        SoladyWebAuthn.WebAuthnAuth memory auth,
        uint256 x,
        uint256 y
    ) external view returns (bool) {
        return
            SoladyWebAuthn.verify(challenge, requireUserVerification, auth, bytes32(x), bytes32(y));
    }
}
