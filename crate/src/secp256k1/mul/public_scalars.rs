//! a·G + b·P for public scalars: four half scalars in wNAF, on one run of 128 doublings.

use super::shared_z::odd_multiples;
use crate::math::group::{append_odd_multiples_vartime, straus_vartime};
use crate::secp256k1::glv::{endomorphism, split_vartime};
use crate::secp256k1::point::{Affine, G, Jacobian, Packed};
use crate::secp256k1::scalar::Scalar;
use alloc::vec::Vec;

pub(crate) const POINT_WIDTH: usize = 5;
pub(crate) const GENERATOR_WIDTH: usize = 12;

/// The odd multiples of G: 64 KiB.
pub struct Straus(Vec<Packed>);

impl Default for Straus {
    #[inline(never)]
    fn default() -> Self {
        let mut table = Vec::with_capacity(1 << (GENERATOR_WIDTH - 2));
        append_odd_multiples_vartime(&mut table, &Jacobian::from(G), GENERATOR_WIDTH);
        Self(table)
    }
}

impl Straus {
    /// a·G + b·P. About 43 additions for P and 20 for G.
    #[inline(never)]
    pub fn multiply_vartime(&self, a: &Scalar, b: &Scalar, point: &Affine) -> Jacobian {
        let mut tables = [[Affine::default(); 1 << (POINT_WIDTH - 2)]; 2];
        let [multiples, images] = &mut tables;
        let shared_z = odd_multiples(point, multiples);
        images.iter_mut().zip(multiples).for_each(|(image, point)| *image = endomorphism(point));

        let ([a1, a2], [b1, b2]) = (split_vartime(a), split_vartime(b));
        let terms = [
            b1.wnaf_vartime(POINT_WIDTH),
            b2.wnaf_vartime(POINT_WIDTH),
            a1.wnaf_vartime(GENERATOR_WIDTH),
            a2.wnaf_vartime(GENERATOR_WIDTH),
        ];
        let mut sum = straus_vartime(&terms, |sum: &mut Jacobian, term, index, negate| {
            if let Some(table) = tables.get(term) {
                sum.add_vartime(&table[index].negate_if_vartime(negate));
            } else {
                let multiple = &Affine::unpack(&self.0[index]).negate_if_vartime(negate);
                let multiple = if term == 3 { &endomorphism(multiple) } else { multiple };
                sum.add_scaled_vartime(multiple, Some(&shared_z));
            }
        });
        sum.z = sum.z * shared_z;
        sum
    }
}
