// A credential's public key, in any of the forms in which a relying party may have stored it.

import { isBytes, lengthOf } from '../core/bytes.js';
import { fail, kindOf } from '../core/errors.js';
import { EDDSA, ES256, nameOfAlgorithm, readAlgorithm } from './algorithms.js';
import { readEd25519Key, readP256Key } from './arguments.js';
import { SEQUENCE } from './ber.js';
import { wasm } from './binary.js';
import { startsMap, toLatin1 } from './cbor.js';
import { decodeCose } from './cose.js';
import { concat } from './integers.js';
import { decodeJwk } from './jwk.js';
import { readMember } from './response.js';
import { readRsaKey } from './rsa.js';
import { decodeSpki } from './spki.js';
import { readKeyBytes } from './text.js';

/** @import { Bytes } from '../core/bytes.js' */
/** @import { CredentialKey } from './algorithms.js' */
/** @import { ByteString } from './text.js' */

/**
 * COSE, SPKI, PEM, a point of P-256, a JWK, or what `parsePublicKey` or `verifyRegistration` returned.
 * @typedef {ByteString | { alg?: number, publicKey: ByteString } | { kty?: string }} StoredKey
 */

/** After a byte order mark, as a character or as its three bytes. */
const PEM =
  /^[\s\xef\xbb\xbf]*-----BEGIN (RSA |)PUBLIC KEY-----([^-]*)-----END \1PUBLIC KEY-----\s*$/;
const MAX_PEM_LENGTH = 8192;

/**
 * @param {unknown} value
 * @returns {Bytes} out of its PEM, if it is in one
 */
function readUnarmoured(value) {
  const source = typeof value === 'string' ? value : readKeyBytes(value);
  const text = isBytes(source) ? toLatin1(source) : source;
  const pem = text.length <= MAX_PEM_LENGTH && PEM.exec(text);
  return readKeyBytes(pem ? pem[2].replace(/\s/g, '') : source);
}

/**
 * @param {Bytes} bytes
 * @returns {CredentialKey | undefined} if they say by themselves what key they are
 */
function decodeKey(bytes) {
  // A bare Ed25519 key can start with any byte. No other form is so short.
  if (bytes.length === 32) return;
  // So can x‖y, but nothing else of that length is a point by chance.
  const point = bytes.length === 64 && wasm.p256_key_uncompressed(concat([4], bytes));
  if (point) return { alg: ES256, publicKey: point };
  if (startsMap(bytes[0])) return decodeCose(bytes).key;
  if (bytes[0] === SEQUENCE) return decodeSpki(bytes);
  const isPoint = bytes.length === 65 ? bytes[0] === 4 : bytes.length === 33 && bytes[0] >> 1 === 1;
  return isPoint ? { alg: ES256, publicKey: bytes } : undefined;
}

/**
 * @param {unknown} value
 * @returns {CredentialKey} not yet checked
 */
export function readCredentialKey(value) {
  const isRecord = kindOf(value) === 'Object';
  if (isRecord && readMember(value, 'publicKey', 'kty') !== undefined) return decodeJwk(value);
  const given = isRecord ? readMember(value, 'publicKey', 'alg') : undefined;
  const alg = given === undefined ? undefined : readAlgorithm(given);
  const bytes = readUnarmoured(isRecord ? readMember(value, 'publicKey', 'publicKey') : value);
  const key = decodeKey(bytes) ?? (alg && { alg, publicKey: bytes });
  if (!key) {
    const hint = bytes.length === 32 ? '; give a bare Ed25519 key as { alg: -8, publicKey }' : '';
    fail('ERR_PUBLIC_KEY', `publicKey is neither a COSE key nor SPKI${hint}`);
  }
  if (alg && alg !== key.alg) {
    const [actual, named] = [key.alg, alg].map(nameOfAlgorithm);
    fail('ERR_PUBLIC_KEY', `publicKey is for ${actual}, but its alg is ${named}`);
  }
  return key;
}

/**
 * Throws unless the key is valid on its curve, or within RSA's limits.
 * @param {CredentialKey} key
 * @returns {CredentialKey} in its one usual form
 */
export function checkCredentialKey({ alg, publicKey }) {
  const read = alg === ES256 ? readP256Key : alg === EDDSA ? readEd25519Key : readRsaKey;
  return { alg, publicKey: read(publicKey) };
}

/**
 * Reads a credential's key, and checks that it is valid.
 * @param {StoredKey} publicKey
 * @returns {CredentialKey}
 */
export function parsePublicKey(publicKey) {
  return checkCredentialKey(readCredentialKey(publicKey));
}

/**
 * For the functions that take only ES256.
 * @param {unknown} value a point, or a stored key
 * @returns {Bytes} the point in its uncompressed form
 */
export function readEs256Key(value) {
  const isStored =
    kindOf(value) === 'Object' ||
    (typeof value === 'string' && !/^(0x)?[\da-f]*$/i.test(value)) ||
    kindOf(value) === 'ArrayBuffer' ||
    lengthOf(value) > 65 ||
    [42, 44, 59].includes(lengthOf(value)); // Ed25519's COSE and SPKI, and a compressed SPKI
  if (!isStored) return readP256Key(value);
  const { alg, publicKey } = readCredentialKey(value);
  if (alg === ES256) return readP256Key(publicKey);
  return fail(
    'ERR_PUBLIC_KEY',
    `publicKey is for ${nameOfAlgorithm(alg)}; only ES256 will do here`,
  );
}
