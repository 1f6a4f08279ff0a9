// The values that descriptions build their calls from.
import { concat, fromBigInt, fromHex } from '../support/hex.js';
import { seededRandom } from '../support/random.js';

/** @import { Argument, Sample } from './description.js' */

export const N = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;
const LAMBDA = 0x5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72n;
export const G_X = fromHex('79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798');
const G_Y = fromHex('483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8');
export const G = concat([2], G_X);
export const LONG_G = concat([4], G_X, G_Y);
export const OFF_CURVE = concat([4], G_X, G_X);

/** @param {Uint8Array} bytes an argument to mark */
export const secret = (bytes) => ({ secret: bytes });

/** @param {bigint} value */
export const scalar = (value) => secret(fromBigInt(value));

/** @param {Argument} argument bytes, marked or not */
export const bytesOf = (argument) =>
  argument instanceof Uint8Array ? argument : /** @type {Sample['key']} */ (argument).secret;

export const ZERO = scalar(0n);
export const ONE = scalar(1n);
export const MINUS_ONE = scalar(N - 1n);
export const TOO_LARGE = [scalar(N), scalar(2n ** 256n - 1n)];
export const BAD_KEYS = [ZERO, ...TOO_LARGE];
export const SHORT = secret(new Uint8Array(31).fill(7));

const BOUNDARIES = [1n, 2n, N - 1n, N >> 1n, LAMBDA, 2n ** 128n - 1n, 2n ** 255n, N - 2n ** 128n];

/**
 * Secrets for valid calls: `count` random samples, then the boundaries.
 * @param {number} count
 * @returns {Sample[]}
 */
export function samples(count) {
  const random = seededRandom('constant-time');
  const anyKey = () => random.bigIntBelow(N - 1n) + 1n;
  /** @type {(key: bigint, other: bigint, bytes: (length: number) => Uint8Array) => Sample} */
  const sample = (key, other, bytes) => ({
    key: scalar(key),
    other: scalar(other),
    bytes: (length) => secret(bytes(length)),
  });
  return [
    ...Array.from({ length: count }, () => sample(anyKey(), anyKey(), random.bytes)),
    ...BOUNDARIES.map((key, i) => {
      const before = BOUNDARIES[(i || BOUNDARIES.length) - 1];
      return sample(key, before, (length) => new Uint8Array(length).fill(i % 2 ? 0xff : 0));
    }),
  ];
}
