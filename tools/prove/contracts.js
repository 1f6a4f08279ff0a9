// A call of a proved function may be replaced by its claim. Each entry demands what the claim of
// the same name supposes, and then gives any result that the claim allows.
import { invert, two } from './algebra/bigint.js';
import { Poly } from './algebra/poly.js';
import { LAMBDA, SECP256K1 } from './curves.js';
import { wordOf } from './machine/words.js';
import { FE } from './terms/field.js';

/** @typedef {import('./machine/words.js').Word} Word */
/** @typedef {(t: import('./terms/trial.js').Trial, F: import('./terms/field.js').Field, ...args: Word[]) => Word | void} Replacement */

/** @param {import('./terms/trial.js').Trial} t @param {Word} out @param {number} size @param {Word[]} args @param {number} argSize */
const enter = (t, out, size, args, argSize) =>
  t.memory.enterClaim([
    [out, size],
    ...args.map((arg) => /** @type {[Word, number]} */ ([arg, argSize])),
  ]);

/** Splits the path on a number that is 0 or 1, so that later bounds can use which. @param {import('./terms/trial.js').Trial} t @param {Poly} number */
const decided = (t, number) =>
  t.path.isWithin(number, [0n, 1n]) ? Poly.of(t.path.valueOf(number)) : number;

/** @type {Record<string, Replacement>} */
export const CONTRACTS = {
  multiply(t, F, out, a, b) {
    enter(t, out, FE, [a, b], FE);
    t.write(out, F.element(F.product(F.at(a, 5), F.at(b, 5))));
  },
  square(t, F, out, a) {
    enter(t, out, FE, [a], FE);
    const value = F.at(a, 5);
    t.write(out, F.element(F.product(value, value)));
  },
  carry(t, F, out, a) {
    enter(t, out, FE, [a], FE);
    t.write(out, F.element(F.shortened(F.at(a, 15))));
  },
  normalize(t, F, out, a) {
    enter(t, out, 32, [a], FE);
    t.write(out, F.packed(F.at(a, 15)));
  },
  'u256 is zero'(t, F, a) {
    enter(t, a, 0, [a], 32);
    const number = t.u256At(a);
    if (t.path.isWithin(number, [0n, F.p - 1n])) {
      const value = F.valueOf(number);
      if (F.isZero(value) || F.isNonzero(value)) return t.mask(F.isZero(value));
    }
    return t.mask(t.path.isZero(number));
  },
  'u256 add'(t, _, out, a, b) {
    enter(t, out, 36, [a, b], 32);
    const sum = t.u256At(a).plus(decided(t, t.u256At(b)));
    t.write(out, [...t.u256(t.division.low(sum, 256)), wordOf(32, t.division.high(sum, 256))]);
  },
  'u256 subtract'(t, _, out, a, b) {
    enter(t, out, 36, [a, b], 32);
    const gap = t.u256At(a).minus(t.u256At(b));
    const borrow = t.division.high(gap, 256).times(-1n);
    // The same bits either way. A small difference keeps its range only if it keeps its sign.
    const signed = t.division.signedLow(gap, 256);
    const isSmall = t.path.isWithin(signed, [-two(128), two(128)]);
    t.write(out, [...t.u256(isSmall ? signed : t.division.low(gap, 256)), wordOf(32, borrow)]);
  },
  'u256 multiply'(t, _, out, a, b) {
    enter(t, out, 64, [a, b], 32);
    const product = t.u256At(a).times(t.u256At(b));
    const [low, high] = [t.division.low(product, 256), t.division.high(product, 256)];
    t.write(out, [...t.u256(low), ...t.u256(high)]);
  },
  montgomery(t, { curve: { n } }, out, ...args) {
    const [a, b] = args.slice(-2);
    enter(t, out, 32, [a, b], 32);
    const product = t.within(t.u256At(a), 0n, n - 1n, 'a scalar').times(t.u256At(b));
    t.write(out, t.u256(t.reduced(product.times(invert(two(256), n)), n)));
  },
  'scalar subtract'(t, { curve: { n } }, out, a, b) {
    enter(t, out, 32, [a, b], 32);
    const [x, y] = [a, b].map((arg) => t.within(t.u256At(arg), 0n, n - 1n, 'a scalar'));
    t.write(out, t.u256(t.reduced(x.minus(y), n)));
  },
  split(t, _, out, k) {
    enter(t, out, 64, [k], 32);
    const { n } = SECP256K1;
    const scalar = t.within(t.u256At(k), 0n, n - 1n, 'a scalar');
    const [k1, k2] = [0, 1].map(() => t.path.atom([1n - two(128), two(128) - 1n]));
    t.path.assumeCongruent(k1, t.path.residue(scalar.minus(k2.times(LAMBDA)), n), n);
    t.write(out, [...t.u256(k1), ...t.u256(k2)]);
  },
};
