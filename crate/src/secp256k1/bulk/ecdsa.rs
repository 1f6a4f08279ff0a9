//! ECDSA for many signatures. Each is checked by itself, exactly as a single call would.
//!
//! An item is `None` where its bytes did not parse; the results keep its place.

use super::affine::{Point, to_affine_all_vartime};
use super::multiplier::{Multiplier, Product};
use crate::math::field::invert_all_vartime;
use crate::math::group::Group;
use crate::secp256k1::ecdsa::{Signature, recovery_id};
use crate::secp256k1::point::{Affine, Jacobian};
use crate::secp256k1::scalar::Scalar;
use alloc::vec::Vec;

#[derive(Clone, Copy)]
pub struct Signed<'a> {
    pub signature: Signature,
    pub digest: &'a [u8; 32],
    /// The recovery id, if the signature came with one.
    pub id: Option<u8>,
}

impl Signed<'_> {
    /// Whether the id, if there is one, names this R.
    pub fn id_fits_vartime(&self, nonce_point: impl FnOnce() -> Point) -> bool {
        self.id.is_none() || self.id == nonce_point().map(recovery_id)
    }
}

/// A signature, and the point that is multiplied beside G: the key to verify, or R to recover.
pub type Item<'a> = Option<(Signed<'a>, Affine)>;

/// a·G + b·P for each item, and infinity for `None`.
#[inline(never)]
fn multiply_vartime(
    multiplier: &Multiplier,
    items: &[Item],
    divisor: fn(&Signature) -> Scalar,
    scalars: fn(&Signature, &[u8; 32], Scalar) -> (Scalar, Scalar),
) -> Vec<Jacobian> {
    let parsed = || items.iter().flatten();
    let mut inverses: Vec<_> = parsed().map(|(signed, _)| divisor(&signed.signature)).collect();
    invert_all_vartime(&mut inverses);
    let product = |(&(signed, point), inverse): (&(Signed, Affine), Scalar)| {
        let (a, b) = scalars(&signed.signature, signed.digest, inverse);
        Product { a, b, point }
    };
    let products: Vec<_> = parsed().zip(inverses).map(product).collect();
    let mut sums = multiplier.multiply_all_vartime(&products).into_iter();
    items.iter().map(|item| item.and_then(|_| sums.next()).unwrap_or(Jacobian::IDENTITY)).collect()
}

/// Each item's point is its public key.
pub fn verify_vartime(multiplier: &Multiplier, items: &[Item]) -> Vec<bool> {
    let sums = multiply_vartime(multiplier, items, |it| it.s, Signature::verifying_scalars);
    let mut affine = None;
    let verify = |(i, item): (usize, &Item)| {
        item.is_some_and(|(signed, _)| {
            let nonce_point = || affine.get_or_insert_with(|| to_affine_all_vartime(&sums))[i];
            signed.signature.matches_vartime(&sums[i]) && signed.id_fits_vartime(nonce_point)
        })
    };
    items.iter().enumerate().map(verify).collect()
}

/// Each item's point is its R.
pub fn recover_vartime(multiplier: &Multiplier, items: &[Item]) -> Vec<Point> {
    let sums = multiply_vartime(multiplier, items, |it| it.r, Signature::recovering_scalars);
    to_affine_all_vartime(&sums)
}
