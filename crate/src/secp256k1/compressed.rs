//! Verifying under a compressed key P = (x, y), without the square root that would give y.
//!
//! Over z = y the key is (x·y², y⁴), an affine point of a curve with the same group law (see
//! `shared_z`), and y² = x³ + 7 is known. So A = b·P can be found as (xₐ, w·y). B = a·G comes from
//! a table. A signature claims that A + B has a given x, and that equation is linear in y. The
//! claim holds just if its solution squares to x³ + 7, which also shows that the key is on the
//! curve, and has the key's parity.

use super::Secp256k1;
use super::field::Fe;
use super::glv::{apply_endomorphism, split_vartime};
use super::mul::public_scalars::point_multiple_vartime;
use super::point::{Affine, G, Jacobian};
use super::scalar::Scalar;
use crate::math::field::invert_all_vartime;
use crate::math::fixed_base::FixedBase;
use crate::math::group::Group;
use crate::math::weierstrass::Curve;

/// 13 rows of 512 entries for both halves of a scalar: 416 KiB, and 26 additions.
const WIDTH: usize = 10;

pub struct GeneratorRows(FixedBase<Jacobian>);

impl Default for GeneratorRows {
    #[inline(never)]
    fn default() -> Self {
        Self(FixedBase::new_vartime(&Jacobian::from(G), 128, WIDTH))
    }
}

impl GeneratorRows {
    #[inline(never)]
    fn multiply_vartime(&self, a: &Scalar) -> Jacobian {
        let mut sum = Jacobian::IDENTITY;
        for half in split_vartime(a).iter().rev() {
            apply_endomorphism(&mut sum);
            self.0.add_multiple_vartime(&mut sum, &half.size, half.negative);
        }
        sum
    }
}

/// A key as it is written. Its x may be that of no point.
pub struct Compressed {
    pub x: Fe,
    pub odd: bool,
}

/// a·G + b·P, whose x is claimed.
pub struct Sum {
    pub a: Scalar,
    pub b: Scalar,
    pub x: Fe,
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    /// The key is on the curve, and the sum has that x, with a y of this parity.
    Holds {
        odd: bool,
    },
    Fails,
    /// A or B is infinity, or they share their x, so no chord joins them.
    Undecided,
}

impl Compressed {
    #[inline(never)]
    pub fn check_vartime(&self, rows: &GeneratorRows, sum: &Sum) -> Outcome {
        let yy = Secp256k1::y_squared(self.x).carry();
        let over_y = Affine { x: self.x * yy, y: yy.square() };
        let (a, b) = (point_multiple_vartime(&sum.b, &over_y), rows.multiply_vartime(&sum.a));

        // A's true z is a.z·y, so xₐ = a.x/(a.z²·y²) and w = a.y/(a.z³·y⁴).
        let (a_zz, b_zz) = (a.z.square() * yy, b.z.square());
        let run = (a.x * b_zz).minus::<_, 2>(b.x * a_zz).carry();
        let mut inverses = [a_zz * a.z * yy, b.z, run, a.y * b.y];
        if inverses.iter().any(Fe::is_zero_vartime) {
            return Outcome::Undecided;
        }
        let [a_zzz, ..] = inverses;
        invert_all_vartime(&mut inverses);
        let [a_zzz_inverse, b_z_inverse, run_inverse, y_product_inverse] = inverses;
        let (xa, w) = (a.x * a.z * yy * a_zzz_inverse, a.y * a_zzz_inverse);
        let Affine { x: xb, y: yb } = b.scaled(&b_z_inverse);

        // The chord's slope² is x + xₐ + x_b, so (w·y − y_b)² = (x + xₐ + x_b)·(xₐ − x_b)².
        let rise2 = sum.x.plus::<_, 2>(xa).plus::<_, 3>(xb) * xa.minus::<_, 2>(xb).square();
        let twice_product: Fe<3> = (w.square() * yy).plus::<_, 2>(yb.square()).minus(rise2);
        let y = twice_product.halve::<3>() * y_product_inverse * a_zzz * (b_zz * b.z);
        if !y.square().equals_vartime(yy) || y.is_odd().is_set_vartime() != self.odd {
            return Outcome::Fails;
        }
        let slope = (w * y).minus::<_, 2>(yb) * run_inverse * a_zz * b_zz;
        let sum_y: Fe<2> = (slope * xb.minus::<_, 2>(sum.x)).minus(yb);
        Outcome::Holds { odd: sum_y.is_odd().is_set_vartime() }
    }
}
