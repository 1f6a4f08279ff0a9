use super::{assert_multiples, times_g};
use crate::math::group::Group;
use crate::secp256k1::bulk::generator::Builder;
use crate::secp256k1::bulk::multiplier::{MIN_SHARED, Multiplier, Product};
use crate::secp256k1::point::Jacobian;
use crate::secp256k1::scalar::{N, Scalar};
use crate::tests::secp256k1::multipliers;
use crate::tests::support::big::{Big, int, scalar, two_to};
use crate::tests::support::random::Random;
use num_bigint::BigInt;

/// A row of width 16 takes two steps to build; widths 3, 5 and 15 leave the top row only a carry.
#[test]
fn tables_of_many_widths_multiply_by_extreme_digits() {
    for width in [2, 3, 4, 5, 8, 11, 15, 16] {
        let table = Builder::new(width).unwrap().finish_vartime();
        let repeated = |digit| (0..254 / width).fold(int(0), |k, _| (k << width) + &digit);
        let half = two_to(width - 1);
        let mut ks = multipliers(&mut Random(width as u64), 80);
        ks.extend([int(1), &half / 2, &half / 2 + 1, &half - 1, half.clone()].map(repeated));
        ks.extend([repeated(2 * half - 1), two_to(255) - 1]);

        let scalars: Vec<Scalar> = ks.iter().map(scalar).collect();
        assert_multiples(&table.multiply_all_vartime(&scalars), &ks);
        let one_by_one = scalars.iter().map(|k| {
            let mut sum = Jacobian::IDENTITY;
            table.add_multiple_vartime(&mut sum, k);
            sum.to_affine_vartime()
        });
        assert_multiples(&one_by_one.collect::<Vec<_>>(), &ks);
    }
}

#[test]
fn the_two_parts_of_a_product_may_be_zero_equal_or_opposite() {
    let (mut random, multiplier) = (Random(2), Multiplier::default());
    let (mut products, mut expected) = (Vec::new(), Vec::<BigInt>::new());
    for b in multipliers(&mut random, 10) {
        let key = random.nonzero_below(&N.big());
        for a in [int(0), &b * &key, -&b * &key, random.below(&N.big())] {
            products.push(Product { a: scalar(&a), b: scalar(&b), point: times_g(&key).unwrap() });
            expected.push(a + &b * &key);
        }
    }
    for count in [0, 1, MIN_SHARED - 1, MIN_SHARED, products.len()] {
        let sums = multiplier.multiply_all_vartime(&products[..count]);
        let sums: Vec<_> = sums.iter().map(Jacobian::to_affine_vartime).collect();
        assert_multiples(&sums, &expected[..count]);
    }
}
