//! a·G + b·P for many a, b and P. Each needs its own doublings; all else is shared.

use super::generator::Generator;
use super::multi_scalar::Term;
use super::straus::{sum_with_tables_vartime, tables_vartime};
use crate::secp256k1::mul::public_scalars::Straus;
use crate::secp256k1::point::{Affine, Jacobian};
use crate::secp256k1::scalar::Scalar;
use alloc::vec::Vec;
use core::cell::OnceCell;
use core::slice::from_ref;

/// Fewer products than this do not repay the 13 inversions of the shared way.
pub const MIN_SHARED: usize = 12;
const PRODUCTS_PER_PASS: usize = 128;

/// a·G + b·P.
#[derive(Clone, Copy)]
pub struct Product {
    pub a: Scalar,
    pub b: Scalar,
    pub point: Affine,
}

/// The tables of G, each built when it is first needed.
#[derive(Default)]
pub struct Multiplier {
    straus: OnceCell<Straus>,
    generator: OnceCell<Generator>,
}

impl Multiplier {
    pub fn generator(&self) -> &Generator {
        self.generator.get_or_init(Generator::default)
    }

    #[inline(never)]
    pub fn multiply_all_vartime(&self, products: &[Product]) -> Vec<Jacobian> {
        let mut sums = Vec::with_capacity(products.len());
        for pass in products.chunks(PRODUCTS_PER_PASS) {
            if pass.len() >= MIN_SHARED {
                self.append_shared_vartime(pass, &mut sums);
            } else {
                let straus = self.straus.get_or_init(Straus::default);
                sums.extend(pass.iter().map(|it| straus.multiply_vartime(&it.a, &it.b, &it.point)));
            }
        }
        sums
    }

    fn append_shared_vartime(&self, products: &[Product], sums: &mut Vec<Jacobian>) {
        let scalars: Vec<_> = products.iter().map(|it| it.a).collect();
        let terms: Vec<_> = products.iter().map(|it| Term::new_vartime(&it.b, &it.point)).collect();
        let multiples = self.generator().multiply_all_vartime(&scalars);
        for ((term, tables), multiple) in terms.iter().zip(&tables_vartime(&terms)).zip(multiples) {
            let mut sum = sum_with_tables_vartime(from_ref(term), from_ref(tables));
            multiple.iter().for_each(|point| sum.add_vartime(point));
            sums.push(sum);
        }
    }
}
