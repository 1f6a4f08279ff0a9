// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {P256Curve} from "./P256Curve.sol";
import {Precompiles} from "./Precompiles.sol";

/// @title The steps of ECDSA verification (SEC 1, section 4.1.4) around its sum of points
library Ecdsa {
    uint256 private constant N = P256Curve.N;
    uint256 private constant P = P256Curve.P;

    function isInRange(uint256 r, uint256 s) internal pure returns (bool) {
        return r != 0 && r < N && s != 0 && s < N;
    }

    /// @dev The a and b for which the signer's point R is a·G + b·Q. Only a can be 0.
    function scalars(
        bytes32 digest,
        uint256 r,
        uint256 s
    ) internal view returns (uint256 a, uint256 b) {
        uint256 inverse = Precompiles.invert(s, N);
        return (mulmod(uint256(digest), inverse, N), mulmod(r, inverse, N));
    }

    /// @dev Whether the schedule's sum is finite, with an affine x of r mod N. That x is below P,
    /// so it is r or r + N. Multiplying those by z² saves an inversion.
    function sumsTo(uint256[] memory schedule, uint256 r) internal pure returns (bool) {
        (uint256 x, uint256 z) = P256Curve.sum(schedule);
        if (z == 0) return false;
        uint256 square = mulmod(z, z, P);
        return x == mulmod(r, square, P) || (r < P - N && x == mulmod(r + N, square, P));
    }
}
