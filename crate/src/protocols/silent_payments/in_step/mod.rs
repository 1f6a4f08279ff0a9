//! A scan's two multiplications, for many transactions in step and in constant time.
//!
//! When every point takes the same step at once, the steps share an inversion and the points stay
//! affine. An addition is then 6 products in place of 11, so narrower windows pay, and those halve
//! each masked scan.

pub mod generator;
pub mod lanes;
pub mod one_scalar;

const WIDTH: usize = 4;
const ENTRIES: usize = 1 << (WIDTH - 1);
