// The back end for nostr-tools: `setNostrWasm(nostrWasm)`.

import { toHexVartime } from '../core/bytes.js';
import { readSecret, withSecrets } from '../core/secrets.js';
import { schnorr, utils } from '../index.js';
import { badSignature } from '../secp256k1/faults.js';
import { hashEvent, readEvent, readHex } from './nostr-event.js';

export { digest, init } from '../secp256k1/embedded.js';

/** @import { Bytes } from '../core/bytes.js' */

/** @typedef {{ kind: number, created_at: number, tags: string[][], content: string }} EventTemplate */

/** @typedef {EventTemplate & { id: string, pubkey: string, sig: string }} SignedEvent */

/** @returns {Bytes} */
export function generateSecretKey() {
  return utils.randomSecretKey();
}

/**
 * @param {Uint8Array} secretKey
 * @returns {Bytes} the 32-byte x-only key
 */
export function getPublicKey(secretKey) {
  return schnorr.getPublicKey(secretKey);
}

/**
 * Sets the event's `pubkey`, `id` and `sig`: all three, or none if it throws.
 * @param {EventTemplate} event
 * @param {Uint8Array} secretKey
 * @param {Uint8Array} [auxRand] 32 bytes; fresh randomness by default
 * @returns {void}
 */
export function finalizeEvent(event, secretKey, auxRand) {
  const fields = readEvent(event);
  withSecrets(() => {
    const key = readSecret(secretKey, 'secretKey');
    const pubkey = toHexVartime(schnorr.getPublicKey(key));
    const id = hashEvent(pubkey, fields);
    const sig = toHexVartime(schnorr.sign(id, key, auxRand));
    Object.assign(event, { pubkey, id: toHexVartime(id), sig });
  });
}

/**
 * Throws unless the event is valid. nostr-tools ignores the result, so `false` would pass.
 * @param {SignedEvent} event
 * @returns {void}
 */
export function verifyEvent(event) {
  const fields = readEvent(event);
  const { id, pubkey, sig } = event;
  const key = readHex(pubkey, 'event.pubkey', 32);
  // nostr-tools takes capitals in the signature, which is not hashed, and nowhere else.
  const signature = readHex(typeof sig === 'string' ? sig.toLowerCase() : sig, 'event.sig', 64);
  const hash = hashEvent(pubkey, fields);
  if (id !== toHexVartime(hash)) badSignature('is not for this event: event.id is not its hash');
  if (!schnorr.verify(signature, hash, key)) badSignature('is not valid under event.pubkey');
}

export const nostrWasm = { generateSecretKey, getPublicKey, finalizeEvent, verifyEvent };
