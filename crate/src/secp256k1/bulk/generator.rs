//! Multiples of G from a table of any size: one addition for each window, and no doublings.

use super::affine::{Adder, Point, signed};
use super::progression::progression_vartime;
use crate::math::fixed_base::FixedBase;
use crate::math::group::Group;
use crate::math::recode::window_count;
use crate::secp256k1::point::{Affine, G, Jacobian, Packed};
use crate::secp256k1::scalar::Scalar;
use alloc::vec::Vec;
use core::hint::black_box;

/// A scalar above n/2 is negated, and so is its point.
const BITS: usize = 255;
/// For verification: 1.6 MB.
const DEFAULT_WIDTH: usize = 11;

/// How many entries are built between two reports of progress.
const STEP_ENTRIES: usize = 1 << 14;
/// How many multiplications share their inversions. Their terms should fit the processor's cache.
const SCALARS_PER_PASS: usize = 48;

/// The size of a table, for a width of 1 to 50.
pub const fn table_bytes(width: usize) -> u64 {
    ((window_count(BITS, width) * size_of::<Packed>()) as u64) << (width - 1)
}

/// A table that is partly built.
pub struct Builder {
    entries: Vec<Packed>,
    width: usize,
    /// The first entry of the row that is being built.
    base: Affine,
}

impl Builder {
    /// For a width of 2 to 22. `None` if the memory is not to be had.
    pub fn new(width: usize) -> Option<Self> {
        let mut entries = Vec::new();
        entries.try_reserve_exact(FixedBase::<Jacobian>::entry_count(BITS, width)).ok()?;
        Some(Self { entries, width, base: G })
    }

    /// Builds a little more, and returns the share that is done: exactly 1 at the end.
    pub fn advance_vartime(&mut self) -> f64 {
        let total = FixedBase::<Jacobian>::entry_count(BITS, self.width);
        let goal = total.min(self.entries.len() + STEP_ENTRIES);
        while self.entries.len() < goal {
            self.extend_row_vartime();
        }
        goal as f64 / total as f64
    }

    fn extend_row_vartime(&mut self) {
        let row = 1 << (self.width - 1);
        let mut first = self.base;
        if let Some(last) = self.entries.last() {
            // The last entry of a row is half of the next row's base.
            let is_new_row = self.entries.len().is_multiple_of(row);
            let mut next = Jacobian::from_entry_vartime(last);
            if is_new_row {
                next.double()
            } else {
                next.add_vartime(&self.base)
            }
            first = next.to_affine_vartime().expect("n divides no entry's multiplier");
            self.base = if is_new_row { first } else { self.base };
        }
        progression_vartime(&first, &self.base, row.min(STEP_ENTRIES), &mut |points| {
            self.entries.extend(points.iter().flatten().map(Affine::pack));
        });
    }

    /// Builds whatever is left.
    pub fn finish_vartime(mut self) -> Generator {
        while self.advance_vartime() < 1.0 {}
        let table = FixedBase::from_entries(self.entries, self.width);
        Generator { table, windows: window_count(BITS, self.width) }
    }
}

pub struct Generator {
    table: FixedBase<Jacobian>,
    windows: usize,
}

impl Default for Generator {
    fn default() -> Self {
        Builder::new(DEFAULT_WIDTH).expect("a failed allocation traps").finish_vartime()
    }
}

/// An entry, and whether to negate it.
type Term<'a> = (&'a Packed, bool);

/// Reads both ends of each entry. In a loop this short the cache misses overlap; met one by one
/// in the arithmetic, they would take a third of the time.
#[inline(never)]
fn prefetch_vartime(terms: &[Term]) {
    black_box(terms.iter().fold(0, |any, ([first, .., last], _)| any ^ first ^ last));
}

impl Generator {
    /// Appends the entries that add up to k·G.
    #[inline(never)]
    fn append_terms_vartime<'a>(&'a self, k: &Scalar, terms: &mut Vec<Term<'a>>) {
        let is_high = k.is_high();
        for (entry, negative) in self.table.terms_vartime(k.negate_if(is_high).value()) {
            terms.push((entry, negative != is_high.is_set_vartime()));
        }
    }

    /// Adds k·G to `sum`.
    pub fn add_multiple_vartime(&self, sum: &mut Jacobian, k: &Scalar) {
        let mut terms = Vec::with_capacity(self.windows);
        self.append_terms_vartime(k, &mut terms);
        prefetch_vartime(&terms);
        terms.iter().for_each(|&(entry, negate)| sum.add_entry_vartime(entry, negate));
    }

    /// k·G for each k.
    #[inline(never)]
    pub fn multiply_all_vartime(&self, scalars: &[Scalar]) -> Vec<Point> {
        // Room for a pass in which no digit is zero, so that memory does not depend on the digits.
        let most = scalars.len().min(SCALARS_PER_PASS) * self.windows;
        let (mut terms, mut points) = (Vec::with_capacity(most), Vec::with_capacity(most));
        let (mut adder, mut ends) = (Adder::with_capacity(most / 2), Vec::new());
        let mut products = Vec::with_capacity(scalars.len());
        for pass in scalars.chunks(SCALARS_PER_PASS) {
            for k in pass {
                self.append_terms_vartime(k, &mut terms);
                ends.push(terms.len());
            }
            prefetch_vartime(&terms);
            let unpack = |(entry, negate)| signed(&Affine::unpack(entry), negate);
            points.extend(terms.drain(..).map(unpack));
            adder.sum_groups_vartime(&mut points, &ends, &mut products);
            points.clear();
            ends.clear();
        }
        products
    }
}
