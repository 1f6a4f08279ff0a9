//! Many secrets × G: a comb as in `comb`, but over the whole scalar, and in step.

use super::lanes::Lanes;
use super::{ENTRIES, WIDTH};
use crate::math::group::{Group, append_odd_multiples_vartime};
use crate::math::recode::odd_digit;
use crate::math::uint::U256;
use crate::secp256k1::mul::comb::Comb;
use crate::secp256k1::point::{Affine, G, Jacobian, Packed};
use crate::secp256k1::scalar::{N, Scalar};
use alloc::vec::Vec;

const BLOCKS: usize = 256 / WIDTH;

/// Block i holds the odd multiples of 2^(i·WIDTH)·G: 32 KiB.
pub struct Generator(Vec<Packed>);

impl Default for Generator {
    #[inline(never)]
    fn default() -> Self {
        let (mut table, mut base) = (Vec::with_capacity(BLOCKS * ENTRIES), Jacobian::from(G));
        for _ in 0..BLOCKS {
            append_odd_multiples_vartime(&mut table, &base, WIDTH + 1);
            (0..WIDTH).for_each(|_| base.double());
        }
        Self(table)
    }
}

impl Generator {
    /// k·G for each k, as (k − b)·G + b·G for the random b of `comb`. Each k must be a hash: a few
    /// dozen values would spoil all the results.
    #[inline(never)]
    pub fn multiply_all(&self, comb: &Comb, scalars: &[Scalar]) -> Vec<Affine> {
        let halves: Vec<U256> = scalars.iter().map(|&k| odd_half(k - comb.offset)).collect();
        let term = |lane: usize, block: usize| {
            let digit = odd_digit(&halves[lane], block, WIDTH, BLOCKS);
            Affine::select(&self.0[block * ENTRIES..][..ENTRIES], digit)
        };

        // Until the last block, sum ± term is an odd multiple of G below 2^252 in size. So it is
        // not infinity, and the points are distinct. The last two additions fail for a few dozen
        // values of k, and to find a hash among those takes about 2^250 tries.
        let mut sums = Lanes::new((0..scalars.len()).map(|lane| term(lane, 0)).collect());
        (1..BLOCKS).for_each(|block| sums.add_distinct(&|lane| term(lane, block)));
        let offset_point = comb.multiply(&comb.offset).to_affine();
        sums.add_distinct(&|_| offset_point);
        sums.points
    }
}

/// The h between −n/2 and n/2 with k ≡ 2h + 1, in two's complement, as `odd_digit` takes it.
fn odd_half(k: Scalar) -> U256 {
    let half = (k - Scalar::ONE).halve();
    U256::choose(half.is_high(), &half.value().sub(&N).0, half.value())
}
