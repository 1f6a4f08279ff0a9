//! Schnorr signatures, many in one equation (BIP-340, "Batch Verification").
//!
//! A signature is valid when its error R + e·P − s·G is infinity. If any error is not, then
//! Σ wᵢ·errorᵢ is infinity for at most one value of that signature's weight w. Weights are 128
//! bits of a hash of all the signatures, so nobody can choose errors that cancel.

use super::affine::Point;
use super::multi_scalar::{Term, sum_vartime};
use super::multiplier::{Multiplier, Product};
use crate::hash::{TaggedHash, sha256};
use crate::math::uint::U256;
use crate::secp256k1::field::Fe;
use crate::secp256k1::glv::Half;
use crate::secp256k1::keys::PublicKey;
use crate::secp256k1::point::{Affine, G, Jacobian};
use crate::secp256k1::scalar::Scalar;
use crate::secp256k1::schnorr::Claim;
use alloc::vec;
use alloc::vec::Vec;

/// r, s, the key's x, and the hash that is reduced to e.
pub type Record = [[u8; 32]; 4];

/// Fewer signatures than this are checked one by one.
pub const MIN_COMBINED: usize = 8;
/// So is a failed range of at most this many.
pub const MAX_UNSPLIT: usize = 16;

/// After this many splits of which both halves failed, bad signatures are too dense for halving to
/// pay, and the range is checked one by one: 0 below 32 signatures, 1 below 128, 2 below 512, …
/// Small sums cost more for each signature, so this keeps the whole search below half a plain loop.
fn patience(count: usize) -> u32 {
    count.ilog2().saturating_sub(3) / 2
}

/// `None` for a half out of range.
pub fn parse_claim_vartime([r, s, _, challenge]: &Record) -> Option<Claim> {
    let (nonce_x, s) = (Fe::parse_vartime(r)?, Scalar::parse_vartime(s)?);
    Some(Claim { nonce_x, s, e: Scalar::reduce(challenge) })
}

/// One for each record, from `context` and every byte of every record.
pub fn weights(context: &[u8; 32], records: &[Record]) -> Vec<Scalar> {
    let seed = TaggedHash::new(b"attested-secp256k1/batch")
        .of(&[context, records.as_flattened().as_flattened()]);
    let pair = |counter: u32| {
        let [a, b, c, d] =
            U256::from_be_bytes(&sha256(&[&seed, &counter.to_be_bytes()])).to_words();
        [[c, d, 0, 0], [a, b, 0, 0]].map(|words| Scalar::constant(U256::from_words(words)))
    };
    (0..).flat_map(pair).take(records.len()).collect()
}

/// All that the check of one signature needs: whether `claimed`, s·G − e·P, is R.
#[derive(Clone, Copy)]
pub struct Suspect {
    pub index: usize,
    claimed: Product,
    nonce_point: Affine,
}

/// A signature whose numbers are in range, and whose points exist.
struct Candidate {
    suspect: Suspect,
    /// w·R and w·e·P.
    terms: [Term; 2],
    weighted_s: Scalar,
}

impl Candidate {
    #[inline(never)]
    fn parse_vartime(index: usize, record: &Record, weight: Scalar) -> Option<Self> {
        let Claim { nonce_x, s, e } = parse_claim_vartime(record)?;
        let key = *PublicKey::parse_x_only_vartime(&record[2])?.point();
        let nonce_point = Affine::lift_x_vartime(nonce_x, false)?;
        // A weight is short enough to need no split.
        let halves = [*weight.value(), U256::ZERO].map(|size| Half { size, negative: false });
        Some(Self {
            suspect: Suspect { index, claimed: Product { a: s, b: -e, point: key }, nonce_point },
            terms: [Term { halves, point: nonce_point }, Term::new_vartime(&(weight * e), &key)],
            weighted_s: weight * s,
        })
    }
}

/// Σ wᵢ·errorᵢ.
#[inline(never)]
fn total_error_vartime(candidates: &[Candidate]) -> Point {
    let s = candidates.iter().fold(Scalar::ZERO, |sum, it| sum + it.weighted_s);
    let mut terms = Vec::with_capacity(2 * candidates.len() + 1);
    terms.push(Term::new_vartime(&-s, &G));
    candidates.iter().for_each(|it| terms.extend_from_slice(&it.terms));
    sum_vartime(&terms).to_affine_vartime()
}

/// What the equations say of the records.
pub struct Search {
    /// For each record, whether it is proved valid.
    pub valid: Vec<bool>,
    /// Those that need a check of their own. The rest did not parse.
    pub suspects: Vec<Suspect>,
}

impl Search {
    pub fn run_vartime(context: &[u8; 32], records: &[Record]) -> Self {
        let mut candidates = Vec::with_capacity(records.len());
        for (index, (record, weight)) in records.iter().zip(weights(context, records)).enumerate() {
            candidates.extend(Candidate::parse_vartime(index, record, weight));
        }
        let mut search = Self { valid: vec![false; records.len()], suspects: Vec::new() };
        if candidates.len() < MIN_COMBINED {
            search.suspect(&candidates);
        } else {
            let error = total_error_vartime(&candidates);
            search.visit_vartime(&candidates, error, patience(candidates.len()));
        }
        search
    }

    fn suspect(&mut self, candidates: &[Candidate]) {
        self.suspects.extend(candidates.iter().map(|it| it.suspect));
    }

    /// Only the first half of a split is summed: the other's error is what is left of the total.
    fn visit_vartime(&mut self, candidates: &[Candidate], error: Point, patience: u32) {
        let Some(error) = error else {
            return candidates.iter().for_each(|it| self.valid[it.suspect.index] = true);
        };
        if candidates.len() <= MAX_UNSPLIT || patience == 0 {
            return self.suspect(candidates);
        }
        let (first, second) = candidates.split_at(candidates.len() / 2);
        let first_error = total_error_vartime(first);
        let second_error = difference_vartime(error.into(), first_error).to_affine_vartime();
        let patience = patience - u32::from(first_error.is_some() && second_error.is_some());
        self.visit_vartime(first, first_error, patience);
        self.visit_vartime(second, second_error, patience);
    }
}

fn difference_vartime(mut from: Jacobian, taken: Point) -> Jacobian {
    taken.iter().for_each(|point| from.add_vartime(&point.negate_if_vartime(true)));
    from
}

/// `context` goes into the weights. They are sound whatever it is.
pub fn verify_vartime(
    multiplier: &Multiplier,
    context: &[u8; 32],
    records: &[Record],
) -> Vec<bool> {
    let Search { mut valid, suspects } = Search::run_vartime(context, records);
    let claimed: Vec<_> = suspects.iter().map(|it| it.claimed).collect();
    for (it, sum) in suspects.iter().zip(multiplier.multiply_all_vartime(&claimed)) {
        valid[it.index] = difference_vartime(sum, Some(it.nonce_point)).is_infinity_vartime();
    }
    valid
}
