// ECDSA: signing, verification and key recovery.

import { readMessage, readUntrusted } from '../core/bytes.js';
import { readSignature, writeSignature } from '../core/formats.js';
import { randomBytes } from '../core/random.js';
import { readSecret, secret, withSecrets } from '../core/secrets.js';
import { readDigest, readOptions } from './arguments.js';
import { wasm } from './binary.js';
import { badSecretKey, badSignature, HIGH_S } from './faults.js';
import { readValidSignature, recoversTo } from './recovery.js';

/** @import { Bytes } from '../core/bytes.js' */
/** @import { SignatureFormat } from '../core/formats.js' */

/**
 * @typedef {object} SignOptions
 * @property {boolean} [prehash] Hash the message with SHA-256 (the default). If false, the message
 *   is a 32-byte digest.
 * @property {boolean} [lowS] Keep s in the lower half of its range (the default).
 * @property {boolean | Uint8Array} [extraEntropy] Mix 32 fresh bytes, or these, into the nonce.
 * @property {SignatureFormat} [format] `'compact'` by default.
 */

/**
 * @typedef {object} VerifyOptions
 * @property {boolean} [prehash] Hash the message with SHA-256 (the default). If false, the message
 *   is a 32-byte digest.
 * @property {boolean} [lowS] Refuse an s in the upper half of its range (the default).
 * @property {SignatureFormat} [format] `'compact'` by default.
 */

/**
 * @typedef {object} RecoverOptions
 * @property {boolean} [prehash] Hash the message with SHA-256 (the default). If false, the message
 *   is a 32-byte digest.
 * @property {boolean} [isCompressed] 33 bytes if true, the default; 65 if false.
 */

const NO_ENTROPY = new Uint8Array(0);

/** @param {boolean | Uint8Array} option */
function readEntropy(option) {
  if (option === false) return NO_ENTROPY;
  return secret(option === true ? randomBytes(32) : readMessage(option, 'extraEntropy'));
}

/**
 * Signs with a nonce derived by RFC 6979.
 * @param {Uint8Array} message
 * @param {Uint8Array} secretKey
 * @param {SignOptions} [options]
 * @returns {Bytes}
 */
export function sign(message, secretKey, options) {
  const settings = readOptions(options);
  const { prehash = true, lowS = true, extraEntropy = false, format = 'compact' } = settings;
  const signed = withSecrets(() => {
    const key = readSecret(secretKey, 'secretKey');
    const entropy = readEntropy(extraEntropy);
    return wasm.ecdsa_sign(readDigest(message, prehash), key, entropy, lowS) ?? badSecretKey();
  });
  return format === 'recovered' ? signed : writeSignature({ compact: signed.slice(1) }, format);
}

/**
 * Throws for a wrong type or length of the signature or digest; is false for all else that is
 * invalid.
 * @param {Uint8Array} signature
 * @param {Uint8Array} message
 * @param {Uint8Array} publicKey
 * @param {VerifyOptions} [options]
 * @returns {boolean}
 */
export function verify(signature, message, publicKey, options) {
  const { prehash = true, lowS = true, format = 'compact' } = readOptions(options);
  const parsed = readSignature(signature, 'signature', format);
  const key = readUntrusted(publicKey, 'publicKey', 65);
  const digest = readDigest(message, prehash);
  if (!parsed) return false;
  const { compact, recoveryId } = parsed;
  if (recoveryId === undefined) return wasm.ecdsa_verify(compact, digest, key, lowS);
  if (lowS && wasm.signature_flaws(compact) & HIGH_S) return false;
  return recoversTo(compact, recoveryId, digest, key);
}

/**
 * The public key under which a signature is valid. Almost any signature has one: compare the
 * result with a key or address that you trust.
 * @param {Uint8Array} signature 65 bytes, id‖r‖s
 * @param {Uint8Array} message
 * @param {RecoverOptions} [options]
 * @returns {Bytes}
 */
export function recoverPublicKey(signature, message, options) {
  const { prehash = true, isCompressed = true } = readOptions(options);
  const { compact, recoveryId } = readValidSignature(signature, 'recovered');
  const digest = readDigest(message, prehash);
  return (
    wasm.ecdsa_recover(compact, /** @type {number} */ (recoveryId), digest, isCompressed) ??
    badSignature('belongs to no public key')
  );
}

/**
 * `sign`, as a promise.
 * @param {Uint8Array} message
 * @param {Uint8Array} secretKey
 * @param {SignOptions} [options]
 * @returns {Promise<Bytes>}
 */
export async function signAsync(message, secretKey, options) {
  return sign(message, secretKey, options);
}

/**
 * `verify`, as a promise.
 * @param {Uint8Array} signature
 * @param {Uint8Array} message
 * @param {Uint8Array} publicKey
 * @param {VerifyOptions} [options]
 * @returns {Promise<boolean>}
 */
export async function verifyAsync(signature, message, publicKey, options) {
  return verify(signature, message, publicKey, options);
}

/**
 * `recoverPublicKey`, as a promise.
 * @param {Uint8Array} signature
 * @param {Uint8Array} message
 * @param {RecoverOptions} [options]
 * @returns {Promise<Bytes>}
 */
export async function recoverPublicKeyAsync(signature, message, options) {
  return recoverPublicKey(signature, message, options);
}
