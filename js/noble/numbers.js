// noble's BigInts, and the big-endian bytes that the binary takes.

// As in noble, there is no BigInt literal, which some bundlers cannot parse.
export const ZERO = BigInt(0);
export const ONE = BigInt(1);
const WORD_BITS = BigInt(64);
const LIMIT = ONE << BigInt(256);

/**
 * @param {unknown} value
 * @returns {value is bigint}
 */
export const fitsBytes = (value) => typeof value === 'bigint' && value >= ZERO && value < LIMIT;

/**
 * @param {number[]} prefix
 * @param {bigint[]} numbers each from 0 to 2^256 − 1
 * @returns the prefix, then 32 bytes for each number
 */
export function packNumbers(prefix, numbers) {
  const view = new DataView(new ArrayBuffer(prefix.length + 32 * numbers.length));
  prefix.forEach((byte, index) => view.setUint8(index, byte));
  numbers.forEach((number, index) => {
    const start = prefix.length + 32 * index;
    // `setBigUint64` keeps the low 64 bits.
    for (let at = start + 24; at >= start; at -= 8, number >>= WORD_BITS)
      view.setBigUint64(at, number);
  });
  return new Uint8Array(view.buffer);
}

/**
 * @param {Uint8Array} bytes a prefix byte and two numbers: 04‖x‖y, or id‖r‖s
 * @returns {[bigint, bigint]}
 */
export function unpackPair(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset + 1, 64);
  /** @param {number} start */
  function numberAt(start) {
    let number = ZERO;
    for (let at = start; at < start + 32; at += 8) {
      number = (number << WORD_BITS) | view.getBigUint64(at);
    }
    return number;
  }
  return [numberAt(0), numberAt(32)];
}

/**
 * Runs `job`, then zeroes `copy`.
 * @template Result
 * @param {Uint8Array} copy
 * @param {(copy: Uint8Array) => Result} job
 */
export function withCopy(copy, job) {
  try {
    return job(copy);
  } finally {
    copy.fill(0);
  }
}
