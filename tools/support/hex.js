/** @param {string} text */
export function fromHex(text) {
  if (!/^([0-9a-f]{2})*$/i.test(text)) throw new Error(`not hex: ${text}`);
  return new Uint8Array(Buffer.from(text, 'hex'));
}

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => Buffer.from(bytes).toString('hex');

/** @param {string} text */
export const fromText = (text) => new Uint8Array(Buffer.from(text));

/** @param {Iterable<number>[]} parts */
export const concat = (...parts) => new Uint8Array(parts.flatMap((part) => [...part]));

/** @param {Uint8Array} bytes big-endian */
export const toBigInt = (bytes) => BigInt(`0x0${toHex(bytes)}`);

/**
 * @param {bigint} value
 * @returns big-endian
 */
export function fromBigInt(value, length = 32) {
  if (value < 0n || value >> BigInt(8 * length)) throw new Error(`${value} does not fit`);
  return fromHex(value.toString(16).padStart(2 * length, '0'));
}
