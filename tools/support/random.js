import { createCipheriv, createHash } from 'node:crypto';
import { toBigInt } from './hex.js';

/**
 * Repeatable randomness: an AES-CTR stream keyed by `label`. Set SEED to try other inputs.
 * @param {string} label
 */
export function seededRandom(label) {
  const key = createHash('sha256')
    .update(`${process.env.SEED ?? ''}/${label}`)
    .digest();
  const stream = createCipheriv('aes-256-ctr', key, new Uint8Array(16));
  /** @param {number} length */
  const bytes = (length) => new Uint8Array(stream.update(new Uint8Array(length)));
  /** @param {number} limit the result is from 0 to limit − 1 */
  const below = (limit) => Buffer.from(bytes(6)).readUIntBE(0, 6) % limit;
  return {
    bytes,
    below,
    /** @param {bigint} limit up to 2^256; the result is from 0 to limit − 1 */
    bigIntBelow: (limit) => toBigInt(bytes(48)) % limit,
    /** @type {<T>(choices: readonly T[]) => T} */
    pick: (choices) => choices[below(choices.length)],
    flag: () => below(2) === 1,
  };
}
