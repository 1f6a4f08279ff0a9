// JSON Web Keys (RFC 7517, RFC 7518, RFC 8037), as WebCrypto exports them.

import { numberOfAlgorithm } from './algorithms.js';
import { keyFromParameters } from './cose.js';
import { readMember } from './response.js';
import { readKeyBytes } from './text.js';

/** @import { CredentialKey } from './algorithms.js' */

/**
 * @param {unknown} jwk
 * @param {unknown} kty its member of that name, which has been read
 * @returns {CredentialKey} not yet checked
 */
export function decodeJwk(jwk, kty) {
  const [alg, crv] = ['alg', 'crv'].map((name) => readMember(jwk, 'publicKey', name));
  return keyFromParameters((name) => {
    if (name === 'kty') return kty === 'EC' ? 'EC2' : kty;
    // As in SPKI, an RSA key that names no algorithm is taken for the one that is supported.
    if (name === 'alg') return numberOfAlgorithm(alg ?? (kty === 'RSA' && 'RS256')) ?? alg;
    return name === 'crv' ? crv : readKeyBytes(readMember(jwk, 'publicKey', name));
  });
}
