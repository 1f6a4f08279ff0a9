// What ECDSA's functions and the `signatures` namespace both need of a parsed signature.

import { equalVartime } from '../core/bytes.js';
import { readSignature } from '../core/formats.js';
import { wasm } from './binary.js';
import { badSignature, OUT_OF_RANGE, ZERO } from './faults.js';

/** @import { Signature, SignatureFormat } from '../core/formats.js' */

const NO_ID = "must start with an id from 0 to 3 (Ethereum's r, s, v has it last, plus 27)";

/**
 * Like `readSignature`, but throws unless it is well formed and r and s are from 1 to n − 1.
 * @param {unknown} value
 * @param {SignatureFormat} format
 * @returns {Signature}
 */
export function readValidSignature(value, format) {
  const signature =
    readSignature(value, 'signature', format) ??
    badSignature(format === 'der' ? 'is not strict DER' : NO_ID);
  if (wasm.signature_flaws(signature.compact) & (OUT_OF_RANGE | ZERO)) {
    badSignature('must have r and s from 1 to n - 1');
  }
  return signature;
}

/**
 * A signature that recovers to a key is also valid under it, so this verifies too.
 * @param {Uint8Array} compact
 * @param {number} recoveryId
 * @param {Uint8Array} digest
 * @param {Uint8Array} publicKey
 */
export function recoversTo(compact, recoveryId, digest, publicKey) {
  const recovered = wasm.ecdsa_recover(compact, recoveryId, digest, publicKey.length === 33);
  return recovered !== undefined && equalVartime(recovered, publicKey);
}
