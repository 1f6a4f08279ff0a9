// JSON Web Keys for secp256k1 (RFC 7518 section 6.2, RFC 8812).

import { codesOf, decodeBase64, encodeBase64, textOf, URL_SAFE } from './base64.js';
import { rejectOther } from './curve.js';

/** @import { Found, Reject } from './structures.js' */

/** @typedef {{ kty: 'EC', crv: 'secp256k1', x: string, y: string }} PublicJwk */
/** @typedef {PublicJwk & { d: string }} SecretJwk */

// After the standard's names come those that Azure Key Vault writes.
const KEY_TYPES = ['EC', 'EC-HSM'];
const CURVES = ['secp256k1', 'P-256K'];

/** 32 bytes, with padding. */
const LONGEST_NUMBER = 44;

/**
 * Only a short word is repeated: a longer string may be a key in the wrong place.
 * @param {unknown} value
 */
const wordOf = (value) => (typeof value === 'string' && /^[\w-]{1,16}$/.test(value) ? value : '');

/**
 * @param {unknown} value
 * @param {string} name
 * @param {Reject} reject
 */
function readNumber(value, name, reject) {
  const isShortText = typeof value === 'string' && value.length <= LONGEST_NUMBER;
  const bytes = isShortText ? decodeBase64(codesOf(value)) : undefined;
  return bytes?.length === 32
    ? bytes
    : reject(`is a JWK whose ${name} is not 32 bytes in base64url`);
}

/**
 * Only inside `withSecrets`.
 * @param {Record<string, unknown>} jwk
 * @param {boolean} wantsSecret
 * @param {Reject} reject
 * @returns {Found}
 */
export function decodeJwk(jwk, wantsSecret, reject) {
  const { kty, crv, x, y } = jwk;
  if (kty === undefined) reject('is not one JWK: it has no kty');
  const [type, curve] = [wordOf(kty), wordOf(crv)];
  if (kty === 'RSA') rejectOther('RSA', reject);
  if (crv === undefined) reject('names no curve');
  if (!CURVES.includes(curve)) rejectOther(curve || 'another curve', reject);
  if (!KEY_TYPES.includes(type)) reject("is a JWK whose kty is not 'EC'");
  const publicKey = new Uint8Array(65);
  publicKey[0] = 4;
  publicKey.set(readNumber(x, 'x', reject), 1);
  publicKey.set(readNumber(y, 'y', reject), 33);
  const d = wantsSecret ? jwk.d : undefined;
  return d === undefined ? { publicKey } : { publicKey, secretKey: readNumber(d, 'd', reject) };
}

/**
 * Only inside `withSecrets`.
 * @param {Uint8Array} bytes
 */
export const encodeNumber = (bytes) => textOf(encodeBase64(bytes, URL_SAFE));

/**
 * Only inside `withSecrets`.
 * @param {Uint8Array} publicKey uncompressed
 * @returns {PublicJwk}
 */
export function encodeJwk(publicKey) {
  const [x, y] = [1, 33].map((start) => encodeNumber(publicKey.subarray(start, start + 32)));
  return { kty: 'EC', crv: 'secp256k1', x, y };
}
