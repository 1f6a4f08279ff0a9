// The numbers that the claims are about, from SEC 2, FIPS 186 and RFC 8032.
import { invert, modulo, two } from './algebra/bigint.js';

/**
 * @typedef {object} Curve
 * @property {string} name
 * @property {bigint} p
 * @property {bigint} n the prime order of the generator
 * @property {bigint} a of y² = x³ + a·x + b
 * @property {bigint} radix limbs hold a value times this
 * @property {bigint[]} limbs the size of each limb at magnitude 1
 */

const limbsUnder = (/** @type {bigint} */ top) => [...Array(4).fill(two(52) + two(12)), top];

/** @type {Curve} */
export const SECP256K1 = {
  name: 'secp256k1',
  p: two(256) - two(32) - 977n,
  n: 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n,
  a: 0n,
  radix: 1n,
  limbs: limbsUnder(two(48) + two(12)),
};

/** @type {Curve} */
export const P256 = {
  name: 'P-256',
  p: two(256) - two(224) + two(192) + two(96) - 1n,
  n: 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n,
  a: -3n,
  radix: two(260),
  limbs: limbsUnder(two(48) + two(28)),
};

/** Its `a` is that of a·x² + y² = 1 + d·x²·y². @type {Curve} */
export const ED25519 = {
  name: 'Ed25519',
  p: two(255) - 19n,
  n: two(252) + 27742317777372353535851937790883648493n,
  a: -1n,
  radix: 1n,
  limbs: limbsUnder(two(47) + two(12)),
};

export const EDWARDS_D = modulo(-121665n * invert(121666n, ED25519.p), ED25519.p);

/** On secp256k1, λ·(x, y) = (β·x, y). */
export const LAMBDA = 0x5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72n;
export const BETA = 0x7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501een;

/** Two short pairs (a, b) with a + b·λ ≡ 0 mod n. The prover checks that, and their determinant. */
export const BASIS = [
  [0x3086d221a7d46bcde86c90e49284eb15n, -0xe4437ed6010e88286f547fa90abfe4c3n],
  [0x114ca50f7a8e2f3f657c1108d9d44cfd8n, 0x3086d221a7d46bcde86c90e49284eb15n],
];

export const GENERATOR = {
  x: 0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798n,
  y: 0x483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8n,
};
