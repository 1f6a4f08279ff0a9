// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Points} from "./Points.sol";

/// @title A sum of multiples of points, written as what to add at each power of two
/// @dev A schedule is a `uint256[]`. Word i lists the points that count 2^i times, so a curve sums
/// any schedule with one run of doublings (Straus), and has one copy of its formulas.
///
/// A word holds up to eight steps of 32 bits, and ends at the first that is zero. A step is the
/// memory address of an affine x ‖ y, plus 2^31 to subtract that point. Every address fits: 2^31
/// bytes of memory would cost over 2^42 gas.
library Schedule {
    /// @dev A comb reads its scalar as 8 rows of 32 bits, and adds one point for each column.
    uint256 private constant COMB_COLUMNS = 32;
    uint256 internal constant COMB_BYTES = 128 * 64;

    /// @dev Σ 2^(32j) for j from 0 to 7: the lowest bit of each row.
    uint256 private constant COLUMN =
        0x0000000100000001000000010000000100000001000000010000000100000001;
    /// @dev 2^31 + Σ 2^(230 − 31j) for j from 0 to 6. In a column's product with it no two terms
    /// meet, and the top 32 bits are 2^31 times row 7's bit, plus 64·2^j times that of each other
    /// row j.
    uint256 private constant GATHER =
        0x0000004000000080000001000000020000000400000008000000100080000000;

    /// @dev Adds scalar·P in non-adjacent form: odd signed digits, at least `width` bits apart. So
    /// a word gains at most one step.
    /// @param multiples P, 3P, 5P, …: 2^(width − 2) points.
    function addMultiple(
        uint256[] memory schedule,
        uint256 scalar,
        bytes memory multiples,
        uint256 width
    ) internal pure {
        // The last digit may stand one place above the scalar's top bit.
        assert(scalar >> (schedule.length - 1) == 0);
        assert(multiples.length == Points.BYTES_EACH << (width - 2));
        assembly ("memory-safe") {
            let cursor := add(schedule, 32)
            let mask := sub(shl(width, 1), 1)
            let half := shr(1, mask)
            // 32 times its 2^26 is the mark to subtract.
            let negative := add(shl(width, 1), shl(26, 1))
            let stride := shl(5, width)
            for {} scalar {
                cursor := add(cursor, stride)
            } {
                for {} iszero(and(scalar, 1)) {
                    cursor := add(cursor, 32)
                } {
                    scalar := shr(1, scalar)
                }
                let digit := and(scalar, mask)
                scalar := shr(width, scalar)
                // A large digit d becomes −(2^width − d), with a carry.
                if gt(digit, half) {
                    digit := sub(negative, digit)
                    scalar := add(scalar, 1)
                }
                // d·P is 32·d bytes after the address of the list's length.
                mstore(cursor, or(shl(32, mload(cursor)), add(multiples, shl(5, digit))))
            }
        }
    }

    /// @dev The schedule of Σ ±2^i·P + Σ ±2^i·Q over i from 0 to 255, with a plus where bit i of
    /// that point's signs is set.
    /// @param combs P's, then Q's. Point i of P's comb, for i below 128, is 2^224·P + Σ ±2^(32j)·P
    /// over j from 0 to 6, with a plus where bit j of i is set.
    function ofCombs(
        uint256 pSigns,
        uint256 qSigns,
        bytes memory combs
    ) internal pure returns (uint256[] memory schedule) {
        assert(combs.length == 2 * COMB_BYTES);
        schedule = new uint256[](COMB_COLUMNS);
        uint256 p = withTopRowAsNegation(pSigns);
        uint256 q = withTopRowAsNegation(qSigns);
        uint256 combBytes = COMB_BYTES;
        assembly ("memory-safe") {
            let starts := or(add(combs, 32), shl(32, add(add(combs, 32), combBytes)))
            let end := add(schedule, shl(5, COMB_COLUMNS))
            for {
                let cursor := schedule
            } lt(cursor, end) {} {
                cursor := add(cursor, 32)
                let pStep := shr(224, mul(and(p, COLUMN), GATHER))
                let qStep := shr(224, mul(and(q, COLUMN), GATHER))
                mstore(cursor, add(starts, or(pStep, shl(32, qStep))))
                p := shr(1, p)
                q := shr(1, q)
            }
        }
    }

    /// @dev A column with a minus in row 7 is the negative of the one with every sign flipped. So
    /// this flips the other rows of such columns, and sets row 7 for them alone.
    function withTopRowAsNegation(uint256 signs) private pure returns (uint256) {
        uint256 negated = ~signs >> 224;
        unchecked {
            return (signs & (type(uint256).max >> 32)) ^ (negated * COLUMN);
        }
    }
}
