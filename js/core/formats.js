// The encodings of an ECDSA signature.

import { prefixed, readBytes, readUntrusted } from './bytes.js';
import { decodeDer, encodeDer, MAX_DER_BYTES } from './der.js';
import { fail, refuse } from './errors.js';
import { choiceReader } from './options.js';

/** @import { Bytes } from './bytes.js' */

/**
 * For any 256-bit curve: `compact` is r‖s, `recovered` is id‖r‖s, and `der` is strict DER.
 * @typedef {'compact' | 'recovered' | 'der'} SignatureFormat
 */

/**
 * For secp256k1: `ethereum` is r‖s‖v, and `eip2098` is r‖s with the id in the top bit of s.
 * @typedef {'ethereum' | 'eip2098'} EthereumFormat
 */

/** @typedef {SignatureFormat | EthereumFormat} Secp256k1Format */

/** @typedef {{ compact: Bytes, recoveryId?: number }} Signature */

export const readFormat = choiceReader(/** @type {const} */ (['compact', 'recovered', 'der']));

export const readSecp256k1Format = choiceReader(
  /** @type {const} */ (['compact', 'recovered', 'der', 'ethereum', 'eip2098']),
);

/**
 * @param {unknown} format
 * @returns {format is EthereumFormat}
 */
export const isEthereum = (format) => format === 'ethereum' || format === 'eip2098';

/**
 * Ethereum hashes with Keccak, so the default of SHA-256 would silently give another key.
 * @param {{ prehash?: boolean, format?: Secp256k1Format }} options
 * @returns {boolean}
 */
export function prehashOf({ prehash, format }) {
  if (prehash !== undefined || !isEthereum(format)) return prehash ?? true;
  return refuse('prehash', `given with the format '${format}' (false for a digest)`, 'nothing');
}

/**
 * Throws for a wrong type, and for a wrong length where the format fixes one. It leaves the range
 * of r and s to the binary.
 * @param {unknown} value
 * @param {string} name
 * @param {Secp256k1Format} format
 * @returns {Signature | undefined} a private copy; undefined for malformed DER, or an unknown id or v
 */
export function readSignature(value, name, format) {
  if (format === 'compact') return { compact: readBytes(value, name, 64), recoveryId: undefined };
  if (format === 'der') {
    const compact = decodeDer(readUntrusted(value, name, MAX_DER_BYTES));
    return compact && { compact, recoveryId: undefined };
  }
  if (format === 'eip2098') {
    const compact = readBytes(value, name, 64);
    const recoveryId = compact[32] >> 7;
    compact[32] &= 0x7f;
    return { compact, recoveryId };
  }
  const bytes = readBytes(value, name, 65);
  if (format === 'ethereum') {
    const recoveryId = bytes[64] < 27 ? bytes[64] : bytes[64] - 27;
    return recoveryId > 1 ? undefined : { compact: bytes.slice(0, 64), recoveryId };
  }
  return bytes[0] > 3 ? undefined : { compact: bytes.slice(1), recoveryId: bytes[0] };
}

/**
 * @param {Signature} signature with its id, if the format holds one
 * @param {Secp256k1Format} format
 * @returns {Bytes}
 */
export function writeSignature({ compact, recoveryId }, format) {
  if (format === 'compact') return compact;
  if (format === 'der') return encodeDer(compact);
  const id = /** @type {number} */ (recoveryId);
  if (format === 'recovered') return prefixed(id, compact);
  if (id > 1) fail('ERR_SIGNATURE', `signature has the id ${id}, which '${format}' cannot hold`);
  const bytes = new Uint8Array(format === 'ethereum' ? 65 : 64);
  bytes.set(compact);
  if (format === 'ethereum') bytes[64] = 27 + id;
  else if (bytes[32] >> 7) fail('ERR_SIGNATURE', "signature must have a low s for 'eip2098'");
  else bytes[32] |= id << 7;
  return bytes;
}
