// The words in which claims speak of field elements. A value is a polynomial modulo p in unknowns,
// where those that are not zero may also divide.
import { invert } from '../algebra/bigint.js';
import { atomOfTerm, factorsOf, Poly } from '../algebra/poly.js';
import { wordOf } from '../machine/words.js';
import { demand } from '../unproved.js';

/** @typedef {import('../machine/words.js').Word} Word */
/** @typedef {import('../algebra/poly.js').Operand} Operand */

/** The bytes of an element. */
export const FE = 40;

export class Field {
  /** @param {import('./trial.js').Trial} trial @param {import('../curves.js').Curve} curve */
  constructor(trial, curve) {
    this.trial = trial;
    this.path = trial.path;
    this.curve = curve;
    this.p = curve.p;
    this.overRadix = curve.radix === 1n ? 1n : invert(curve.radix, curve.p);
    /** @type {Set<number>} */
    this.nonzeroAtoms = new Set();
    /** The limbs of each element, by the term of its lowest. @type {Map<number, Poly[]>} */
    this.elements = new Map();
    /** @type {[long: Poly, short: Poly][]} */
    this.abbreviations = [];
    trial.words.isKnownZero = (word) => this.isLowestLimbOfZero(word);
  }

  /** Any value. */
  any() {
    return this.trial.integer(0n, this.p - 1n);
  }

  /** Any value but zero. */
  nonzero() {
    const value = this.trial.integer(1n, this.p - 1n);
    if (!this.trial.sample) this.nonzeroAtoms.add(this.path.atoms.length - 1);
    return value;
  }

  /** @param {Operand[]} factors */
  product(...factors) {
    return factors.reduce(
      (/** @type {Poly} */ product, factor) => product.times(factor).modulo(this.p),
      Poly.of(1n),
    );
  }

  /** @param {Poly} value @param {Poly} divisor a product of unknowns that are not zero */
  quotient(value, divisor) {
    demand(this.isNonzero(divisor), 'a denominator may be zero');
    return this.product(value, divisor.reciprocal(this.p));
  }

  /** Whether it is zero whatever the unknowns are. @param {Poly} value */
  isZero(value) {
    return value.modulo(this.p).constant === 0n;
  }

  /** Whether it is not zero whatever the unknowns are. @param {Poly} value */
  isNonzero(value) {
    const terms = [...value.modulo(this.p).terms.keys()];
    return terms.length === 1 && factorsOf(terms[0]).every(([atom]) => this.nonzeroAtoms.has(atom));
  }

  /** @param {Poly} a @param {Operand} b */
  equal(a, b, what = 'the result') {
    demand(this.isZero(a.minus(b)), `${what} may be wrong`);
  }

  /** Any five limbs of this magnitude that hold this value. @param {Operand} value */
  element(value, magnitude = 1) {
    const { trial, path, curve } = this;
    const held = this.product(value, curve.radix);
    if (trial.sample) {
      const unreduced = held.plus(this.p * trial.sample(BigInt(magnitude)));
      return trial.digits(unreduced, 52, 5).map((limb) => wordOf(64, limb));
    }
    const sizes = curve.limbs.map((size) => size * BigInt(magnitude));
    const limbs = sizes.map((size) => path.atom([-size, size]));
    const [lowest] = limbs;
    path.assumeCongruent(lowest, held.minus(Poly.ofDigits(limbs, 52)).plus(lowest), this.p);
    this.elements.set([...lowest.terms.keys()][0], limbs);
    return limbs.map((limb) => wordOf(64, limb));
  }

  /** A pointer to such an element. @param {Operand} value */
  given(value, magnitude = 1) {
    return this.trial.given(this.element(value, magnitude));
  }

  /** The value that a number holds. @param {Poly} held */
  valueOf(held) {
    return this.product(this.path.residue(held, this.p), this.overRadix);
  }

  /** The value of an element, which must be of this magnitude. @param {Word} pointer */
  at(pointer, magnitude = 1, offset = 0) {
    const { trial } = this;
    const limbs = trial.read(pointer, 64, 5, offset).map((word, i) => {
      const [limb, size] = [trial.words.signed(word), this.curve.limbs[i] * BigInt(magnitude)];
      demand(
        this.path.isWithin(limb, [-size, size]),
        `an element may exceed magnitude ${magnitude}`,
      );
      return limb;
    });
    return this.valueOf(Poly.ofDigits(limbs, 52));
  }

  /** The form for tables: what the limbs would hold, in 0..p. @param {Poly} value */
  packed(value) {
    return this.trial.u256(this.trial.reduced(this.product(value, this.curve.radix), this.p));
  }

  /** @param {Word} pointer */
  packedAt(pointer, offset = 0) {
    const held = this.trial.numberOf(this.trial.read(pointer, 64, 4, offset));
    return this.valueOf(this.trial.within(held, 0n, this.p - 1n));
  }

  /**
   * Defines new unknowns, those of `short`, by saying that it equals `long`. This keeps the
   * polynomials of a chain of additions small. A sample has no unknowns, and needs none.
   * @param {Poly} long @param {Poly} short
   */
  abbreviate(long, short) {
    if (this.trial.sample) return long;
    this.abbreviations.push([long.modulo(this.p), short]);
    return short;
  }

  /** The same value, abbreviated if it is a single term times a long form. @param {Poly} value */
  shortened(value) {
    for (const [long, short] of this.abbreviations) {
      const factor = long.terms.size === value.terms.size && this.ratio(value, long);
      if (factor) return this.product(factor, short);
    }
    return value;
  }

  /** A single term that is not zero and turns `unit` into `value`, if there is one. @param {Poly} value @param {Poly} unit */
  ratio(value, unit) {
    const [first] = unit.modulo(this.p).terms;
    const inverse = first && Poly.term(...first).reciprocal(this.p);
    for (const term of inverse ? value.terms : []) {
      const factor = this.product(Poly.term(...term), inverse);
      if (this.isNonzero(factor) && this.isZero(factor.times(unit).minus(value))) return factor;
    }
    return undefined;
  }

  /**
   * The quick test for zero looks at the low 52 bits of v − m·p, where v is a sum of elements and
   * m a quotient. If v ≡ 0 and |v − m·p| < p, then v − m·p is zero, and so are those bits.
   * @param {Word} word
   */
  isLowestLimbOfZero(word) {
    const { path, p } = this;
    const { words, division } = this.trial;
    const bits = words.unsigned(word);
    const tested = division.reduced(bits, 52);
    let [sum, others] = [Poly.of(0n), Poly.of(0n)];
    for (const [term, c] of tested.terms) {
      const limbs = this.elements.get(term);
      if (limbs) sum = sum.plus(Poly.ofDigits(limbs, 52).times(c));
      else if (path.atoms[atomOfTerm(term)]?.meaning) others = others.plus(Poly.term(term, c));
    }
    const lowest = BigInt.asIntN(52, p);
    const zero = sum.plus(others.map((c) => (c / lowest) * p));
    return (
      path.isWithin(bits, [0n, 2n ** 52n - 1n]) &&
      division.reduced(zero.minus(bits), 52).constant === 0n &&
      path.residue(zero, p).constant === 0n &&
      path.isWithin(zero, [1n - p, p - 1n])
    );
  }
}
