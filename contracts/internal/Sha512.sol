// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @title SHA-512, by FIPS 180-4
/// @dev The state is two words of four 64-bit lanes: a, b, c, d and e, f, g, h, highest first. Only
/// the low 64 bits of a working value count, and sums never carry downwards, so higher bits are
/// cleared only where a value is stored. Rotating x right is shifting x·(2^64 + 1), two copies of
/// it.
library Sha512 {
    /// @dev The first 64 bits of the fractions of the square roots of the first 8 primes.
    uint256 private constant INITIAL_ABCD =
        0x6a09e667f3bcc908bb67ae8584caa73b3c6ef372fe94f82ba54ff53a5f1d36f1;
    uint256 private constant INITIAL_EFGH =
        0x510e527fade682d19b05688c2b3e6c1f1f83d9abfb41bd6b5be0cd19137e2179;
    /// @dev The same of the cube roots of the first 80 primes.
    bytes private constant ROUND_CONSTANTS =
        hex"428a2f98d728ae227137449123ef65cdb5c0fbcfec4d3b2fe9b5dba58189dbbc"
        hex"3956c25bf348b53859f111f1b605d019923f82a4af194f9bab1c5ed5da6d8118"
        hex"d807aa98a303024212835b0145706fbe243185be4ee4b28c550c7dc3d5ffb4e2"
        hex"72be5d74f27b896f80deb1fe3b1696b19bdc06a725c71235c19bf174cf692694"
        hex"e49b69c19ef14ad2efbe4786384f25e30fc19dc68b8cd5b5240ca1cc77ac9c65"
        hex"2de92c6f592b02754a7484aa6ea6e4835cb0a9dcbd41fbd476f988da831153b5"
        hex"983e5152ee66dfaba831c66d2db43210b00327c898fb213fbf597fc7beef0ee4"
        hex"c6e00bf33da88fc2d5a79147930aa72506ca6351e003826f142929670a0e6e70"
        hex"27b70a8546d22ffc2e1b21385c26c9264d2c6dfc5ac42aed53380d139d95b3df"
        hex"650a73548baf63de766a0abb3c77b2a881c2c92e47edaee692722c851482353b"
        hex"a2bfe8a14cf10364a81a664bbc423001c24b8b70d0f89791c76c51a30654be30"
        hex"d192e819d6ef5218d69906245565a910f40e35855771202a106aa07032bbd1b8"
        hex"19a4c116b8d2d0c81e376c085141ab532748774cdf8eeb9934b0bcb5e19b48a8"
        hex"391c0cb3c5c95a634ed8aa4ae3418acb5b9cca4f7763e373682e6ff3d6b2b8a3"
        hex"748f82ee5defb2fc78a5636f43172f6084c87814a1f0ab728cc702081a6439ec"
        hex"90befffa23631e28a4506cebde82bde9bef9a3f7b2c67915c67178f2e372532b"
        hex"ca273eceea26619cd186b8c721c0c207eada7dd6cde0eb1ef57d4f7fee6ed178"
        hex"06f067aa72176fba0a637dc5a2c898a6113f9804bef90dae1b710b35131c471b"
        hex"28db77f523047d8432caab7b40c724933c9ebe0a15c9bebc431d67c49c100d4c"
        hex"4cc5d4becb3e42b6597f299cfc657e2a5fcb6fab3ad6faec6c44198c4a475817";

    uint256 private constant LANE = 0xffffffffffffffff;
    uint256 private constant TWO_COPIES = 0x10000000000000001;
    uint256 private constant EVEN_LANES = (LANE << 128) | LANE;

    /// @dev The digest's first 32 bytes, and its last.
    function hash(bytes memory message) internal pure returns (bytes32, bytes32) {
        // A one bit, zeros, and the length in bits fill whole blocks of 128 bytes.
        bytes memory zeros = new bytes(127 - ((message.length + 16) % 128));
        bytes memory padded = abi.encodePacked(
            message,
            hex"80",
            zeros,
            uint128(8 * message.length)
        );
        bytes memory constants = ROUND_CONSTANTS;
        uint256[80] memory words;

        (uint256 abcd, uint256 efgh) = (INITIAL_ABCD, INITIAL_EFGH);
        for (uint256 offset = 0; offset < padded.length; offset += 128) {
            expand(padded, offset, words);
            (uint256 nextAbcd, uint256 nextEfgh) = rounds(words, constants, abcd, efgh);
            abcd = addLanes(abcd, nextAbcd);
            efgh = addLanes(efgh, nextEfgh);
        }
        return (bytes32(abcd), bytes32(efgh));
    }

    /// @dev Fills `words` with the message schedule of the block at `offset`.
    function expand(bytes memory padded, uint256 offset, uint256[80] memory words) private pure {
        assembly ("memory-safe") {
            let cursor := words
            // Each load ends with the lane that it is for.
            for {
                let from := add(add(padded, offset), 8)
            } lt(cursor, add(words, 512)) {
                cursor := add(cursor, 32)
            } {
                mstore(cursor, and(mload(from), LANE))
                from := add(from, 8)
            }
            for {
                let end := add(words, 2560)
            } lt(cursor, end) {
                cursor := add(cursor, 32)
            } {
                // W[t] = σ0(W[t − 15]) + σ1(W[t − 2]) + W[t − 7] + W[t − 16].
                let word := mload(sub(cursor, 480))
                let copies := mul(word, TWO_COPIES)
                let total := xor(xor(shr(1, copies), shr(8, copies)), shr(7, word))
                word := mload(sub(cursor, 64))
                copies := mul(word, TWO_COPIES)
                total := add(total, xor(xor(shr(19, copies), shr(61, copies)), shr(6, word)))
                mstore(
                    cursor,
                    and(add(add(total, mload(sub(cursor, 224))), mload(sub(cursor, 512))), LANE)
                )
            }
        }
    }

    function rounds(
        uint256[80] memory words,
        bytes memory constants,
        uint256 abcd,
        uint256 efgh
    ) private pure returns (uint256, uint256) {
        assembly ("memory-safe") {
            for {
                let end := add(words, 2560)
            } lt(words, end) {
                words := add(words, 32)
            } {
                constants := add(constants, 8)
                // T1 = h + K[t] + W[t] + Σ1(e) + Ch(e, f, g).
                let first := shr(192, efgh)
                let third := shr(64, efgh)
                let t1 := add(add(efgh, mload(constants)), mload(words))
                t1 := add(t1, xor(third, and(first, xor(shr(128, efgh), third))))
                first := mul(first, TWO_COPIES)
                t1 := add(t1, xor(xor(shr(14, first), shr(18, first)), shr(41, first)))
                efgh := or(shl(192, add(abcd, t1)), third)

                // The new a is T1 + Σ0(a) + Maj(a, b, c).
                first := shr(192, abcd)
                third := shr(64, abcd)
                t1 := add(t1, or(and(first, third), and(shr(128, abcd), or(first, third))))
                first := mul(first, TWO_COPIES)
                t1 := add(t1, xor(xor(shr(28, first), shr(34, first)), shr(39, first)))
                abcd := or(shl(192, t1), third)
            }
        }
        return (abcd, efgh);
    }

    /// @dev Every other lane at a time, so that each carry falls in a gap.
    function addLanes(uint256 a, uint256 b) private pure returns (uint256) {
        unchecked {
            uint256 even = ((a & EVEN_LANES) + (b & EVEN_LANES)) & EVEN_LANES;
            return even | (((a & ~EVEN_LANES) + (b & ~EVEN_LANES)) & ~EVEN_LANES);
        }
    }
}
