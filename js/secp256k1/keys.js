// Key generation and key agreement.

import { readSecret, withSecrets } from '../core/secrets.js';
import { readIsCompressed, readOptions, readPublicKey } from './arguments.js';
import { wasm } from './binary.js';
import { badKeyPair, badSecretKey } from './faults.js';
import { randomSecretKey } from './utils.js';

/** @import { Bytes } from '../core/bytes.js' */

/** @typedef {{ secretKey: Bytes, publicKey: Bytes }} KeyPair */

/**
 * A new secret key and its compressed public key.
 * @param {Uint8Array} [seed] 48 to 1024 bytes to use in place of fresh randomness
 * @returns {KeyPair}
 */
export function keygen(seed) {
  const secretKey = randomSecretKey(seed);
  return { secretKey, publicKey: getPublicKey(secretKey) };
}

/**
 * @param {Uint8Array} secretKey 32 bytes
 * @param {boolean} [isCompressed] 33 bytes if true, the default; 65 if false
 * @returns {Bytes}
 */
export function getPublicKey(secretKey, isCompressed = true) {
  return withSecrets(() => {
    const key = readSecret(secretKey, 'secretKey');
    return wasm.public_key_create(key, readIsCompressed(isCompressed)) ?? badSecretKey();
  });
}

/**
 * The shared point, encoded like a public key. `ecdh` gives the usual 32-byte forms.
 * @param {Uint8Array} secretKey
 * @param {Uint8Array} publicKey
 * @param {boolean} [isCompressed] 33 bytes if true, the default; 65 if false
 * @returns {Bytes}
 */
export function getSharedSecret(secretKey, publicKey, isCompressed = true) {
  return withSecrets(() => {
    const key = readSecret(secretKey, 'secretKey');
    const point = readPublicKey(publicKey);
    return wasm.public_key_tweak_mul(point, key, readIsCompressed(isCompressed)) ?? badKeyPair(key);
  });
}

/**
 * @typedef {object} EcdhOptions
 * @property {'x' | 'sha256'} [output] The point's x, as Node and OpenSSL give it (the default), or
 *   the SHA-256 of the compressed point, as libsecp256k1 does.
 */

/**
 * A 32-byte shared secret.
 * @param {Uint8Array} secretKey
 * @param {Uint8Array} publicKey
 * @param {EcdhOptions} [options]
 * @returns {Bytes}
 */
export function ecdh(secretKey, publicKey, options) {
  const { output = 'x' } = readOptions(options);
  return withSecrets(() => {
    const key = readSecret(secretKey, 'secretKey');
    return wasm.ecdh(readPublicKey(publicKey), key, output === 'sha256') ?? badKeyPair(key);
  });
}
