//! Σ kᵢ·Pᵢ, by whichever method is faster for that many points.

use super::{pippenger, straus};
use crate::secp256k1::glv::{Half, split_vartime};
use crate::secp256k1::point::{Affine, Jacobian};
use crate::secp256k1::scalar::Scalar;

/// The fewest points for which Pippenger's method wins. `npm run bench -- bulk-sizes` measures it.
pub const CROSSOVER: usize = 20;

/// k·P, as (k₁ + k₂·λ)·P.
#[derive(Clone, Copy)]
pub struct Term {
    pub halves: [Half; 2],
    pub point: Affine,
}

impl Term {
    pub fn new_vartime(k: &Scalar, point: &Affine) -> Self {
        Self { halves: split_vartime(k), point: *point }
    }
}

pub fn sum_vartime(terms: &[Term]) -> Jacobian {
    if terms.len() < CROSSOVER { straus::sum_vartime(terms) } else { pippenger::sum_vartime(terms) }
}
