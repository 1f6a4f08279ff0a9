// Version 1 takes hex wherever it takes bytes, and a BigInt for a secret key too. What cannot be
// decoded is passed on as it is, for the binary to refuse and noble to explain.

import { fitsBytes, packNumbers, withCopy } from '../numbers.js';

/**
 * A character's place in a range, counted from 1, or else 0. It has no branch and no table.
 * @param {number} code
 * @param {number} first
 * @param {number} last
 */
const placeIn = (code, first, last) =>
  (((first - 1 - code) & (code - last - 1)) >> 31) & (code - first + 1);

/**
 * @param {number} code
 * @returns {number} the value of a hex digit, or −1
 */
function digitOf(code) {
  const letter = placeIn(code | 0x20, 0x61, 0x66); // a to f, in either case
  return placeIn(code, 0x30, 0x39) + letter + (10 & (-letter >> 31)) - 1;
}

/**
 * @param {any} value
 * @returns {Uint8Array} the bytes of a hex string; any other value, unchanged
 */
export function decode(value) {
  if (typeof value !== 'string' || value.length % 2 === 1) return value;
  const bytes = new Uint8Array(value.length / 2);
  let all = 0;
  for (let index = 0; index < bytes.length; index++) {
    const byte =
      (digitOf(value.charCodeAt(2 * index)) << 4) | digitOf(value.charCodeAt(2 * index + 1));
    bytes[index] = byte;
    all |= byte;
  }
  if (all >= 0) return bytes;
  bytes.fill(0);
  return /** @type {any} */ (value);
}

/**
 * Runs `job` on the bytes of a secret, and zeroes them if they are a copy.
 * @template Result
 * @param {unknown} secret bytes or hex
 * @param {(bytes: Uint8Array) => Result} job
 */
export function withDecoded(secret, job) {
  const bytes = decode(secret);
  return typeof secret === 'string' && typeof bytes !== 'string'
    ? withCopy(bytes, job)
    : job(bytes);
}

/**
 * @template Result
 * @param {unknown} secretKey bytes, hex or a BigInt
 * @param {(bytes: Uint8Array) => Result} job
 */
export const withKey = (secretKey, job) =>
  fitsBytes(secretKey) ? withCopy(packNumbers([], [secretKey]), job) : withDecoded(secretKey, job);
