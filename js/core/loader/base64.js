import { nodeModule } from '../builtins.js';

/** @import { Bytes } from '../bytes.js' */

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/**
 * Decodes an embedded binary. It validates nothing: the digest check that follows does. `atob` is
 * not used, since worklets and sandboxes lack it, and with it Node would start 5 ms later.
 * @param {string} text
 * @returns {Bytes}
 */
export function decodeBase64(text) {
  const node = nodeModule('buffer');
  if (node) return new Uint8Array(node.Buffer.from(text, 'base64'));

  const values = new Uint8Array(128);
  for (let value = 0; value < 64; value++) values[ALPHABET.charCodeAt(value)] = value;
  const digits = text.includes('=') ? text.indexOf('=') : text.length;
  const bytes = new Uint8Array((digits * 3) >> 2);
  for (let index = 0, bits = 0, written = 0; index < digits; index++) {
    bits = ((bits & 63) << 6) | values[text.charCodeAt(index)];
    // The second, third and fourth digit of a group each complete a byte, with 4, 2 and 0 bits over.
    if (index & 3) bytes[written++] = bits >> (6 - 2 * (index & 3));
  }
  return bytes;
}
