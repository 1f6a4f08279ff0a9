// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Points} from "./Points.sol";
import {Precompiles} from "./Precompiles.sol";

/// @title The curve −x² + y² = 1 + d·x²·y² of RFC 8032
/// @dev A projective (x, y, z) is the point (x/z, y/z). The formulas are complete: they hold for
/// every pair of points, and z is never 0. An encoding is taken as its little-endian number.
library Edwards25519 {
    /// @dev 2^255 − 19. So a word holds any sum of two reduced values.
    uint256 internal constant P =
        0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed;
    /// @dev −121665/121666.
    uint256 private constant D = 0x52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3;
    /// @dev 2^((P − 1)/4).
    uint256 private constant ROOT_OF_MINUS_ONE =
        0x2b8324804fc1df0b2b4d00993dfbd7a72f431806ad2fe478c4ee1b274a0ea0b0;

    /// @dev The width that `oddMultiples` serves, and the number of its points.
    uint256 internal constant WIDTH = 5;
    uint256 private constant MULTIPLES = 1 << (WIDTH - 2);

    /// @dev RFC 8032, section 5.1.3. Only a canonical encoding of a point is one.
    function decode(uint256 encoding) internal view returns (bool isPoint, uint256 x, uint256 y) {
        y = encoding & (type(uint256).max >> 1);
        if (y >= P) return (false, 0, 0);
        // x² = u/v, and x is u·(u·v)^((P − 5)/8) up to a fourth root of one.
        uint256 u = addmod(mulmod(y, y, P), P - 1, P);
        uint256 v = addmod(mulmod(mulmod(y, y, P), D, P), 1, P);
        x = mulmod(u, Precompiles.power(mulmod(u, v, P), (P - 5) / 8, P), P);
        if (mulmod(mulmod(x, x, P), v, P) != u) x = mulmod(x, ROOT_OF_MINUS_ONE, P);
        if (x & 1 != encoding >> 255) x = P - x;
        // x is P if it was 0 with the sign bit set.
        isPoint = x < P && mulmod(mulmod(x, x, P), v, P) == u;
    }

    function encode(uint256 x, uint256 y) internal pure returns (uint256) {
        return y | (x << 255);
    }

    /// @dev The order is 1 or 2 where x is 0, 4 where y is 0, and 8 where the double's y is 0.
    function hasSmallOrder(uint256 x, uint256 y) internal pure returns (bool) {
        return x == 0 || y == 0 || addmod(mulmod(x, x, P), mulmod(y, y, P), P) == 0;
    }

    /// @dev A, 3A, … 15A for a point A of the curve, with one inversion for all (Montgomery's
    /// trick).
    function oddMultiples(uint256 x, uint256 y) internal view returns (bytes memory multiples) {
        multiples = new bytes(MULTIPLES * Points.BYTES_EACH);
        Points.set(multiples, 0, x, y);
        uint256[3] memory point = [x, y, 1];
        uint256[3] memory twice = [x, y, 1];
        addTo(twice, point);

        uint256[MULTIPLES] memory zs;
        uint256 product = 1;
        unchecked {
            for (uint256 i = 1; i < MULTIPLES; ++i) {
                addTo(point, twice);
                // Point i is kept over the product of every z so far.
                Points.set(
                    multiples,
                    i,
                    mulmod(point[0], product, P),
                    mulmod(point[1], product, P)
                );
                zs[i] = point[2];
                product = mulmod(product, point[2], P);
            }
            uint256 inverse = Precompiles.invert(product, P);
            for (uint256 i = MULTIPLES - 1; i > 0; --i) {
                (x, y) = Points.get(multiples, i);
                Points.set(multiples, i, mulmod(x, inverse, P), mulmod(y, inverse, P));
                inverse = mulmod(inverse, zs[i], P);
            }
        }
    }

    /// @dev The sum of a `Schedule`, as an affine point.
    function sum(uint256[] memory schedule) internal view returns (uint256 x, uint256 y) {
        uint256 z;
        assembly ("memory-safe") {
            // Hidden from the optimiser, as in `P256Curve.sum`.
            mstore(0, P)
            let p := mload(shr(255, mload(schedule)))
            y := 1
            z := 1
            for {
                let cursor := add(schedule, shl(5, mload(schedule)))
            } gt(cursor, schedule) {
                cursor := sub(cursor, 32)
            } {
                // Double. With f = y² − x² and j = 2z² − f: x' = 2xy·j, y' = (x² + y²)·f, z' = f·j.
                {
                    let xx := mulmod(x, x, p)
                    let yy := mulmod(y, y, p)
                    let f := add(yy, sub(p, xx))
                    let j := addmod(mulmod(add(z, z), z, p), add(xx, sub(p, yy)), p)
                    x := mulmod(mulmod(add(x, x), y, p), j, p)
                    y := mulmod(add(xx, yy), f, p)
                    z := mulmod(f, j, p)
                }

                // Add each (u, v), as `addTo` does with a second z of 1.
                for {
                    let steps := mload(cursor)
                } steps {
                    steps := shr(32, steps)
                } {
                    let u := and(steps, 0x7fffffff)
                    let v := mload(add(u, 32))
                    u := mload(u)
                    if and(steps, 0x80000000) {
                        u := sub(p, u)
                    }
                    let cross := mulmod(add(mulmod(x, v, p), mulmod(y, u, p)), z, p)
                    u := mulmod(x, u, p)
                    v := mulmod(y, v, p)
                    y := mulmod(add(u, v), z, p)
                    u := mulmod(mulmod(u, v, p), D, p) // e
                    z := mulmod(z, z, p)
                    v := add(z, sub(p, u)) // f
                    u := add(z, u) // g
                    x := mulmod(cross, v, p)
                    y := mulmod(y, u, p)
                    z := mulmod(u, v, p)
                }
            }
        }
        z = Precompiles.invert(z, P);
        return (mulmod(x, z, P), mulmod(y, z, P));
    }

    /// @dev With a = z₁z₂, e = d·x₁x₂y₁y₂, f = a² − e and g = a² + e:
    /// x' = a·(x₁y₂ + y₁x₂)·f, y' = a·(x₁x₂ + y₁y₂)·g, z' = f·g.
    function addTo(uint256[3] memory point, uint256[3] memory other) private pure {
        unchecked {
            uint256 a = mulmod(point[2], other[2], P);
            uint256 xx = mulmod(point[0], other[0], P);
            uint256 yy = mulmod(point[1], other[1], P);
            uint256 cross = mulmod(point[0], other[1], P) + mulmod(point[1], other[0], P);
            uint256 e = mulmod(mulmod(xx, yy, P), D, P);
            uint256 f = mulmod(a, a, P) + (P - e);
            uint256 g = mulmod(a, a, P) + e;
            point[0] = mulmod(mulmod(a, cross, P), f, P);
            point[1] = mulmod(mulmod(a, xx + yy, P), g, P);
            point[2] = mulmod(f, g, P);
        }
    }
}
