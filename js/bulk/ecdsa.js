// ECDSA verification and key recovery for many signatures.

import { readUntrusted } from '../core/bytes.js';
import { readItems, readOptions } from './arguments.js';
import { wasm } from './binary.js';
import {
  KEY_BYTES,
  keyLength,
  packRecords,
  SIGNED_BYTES,
  verifyChunks,
  writeKey,
  writeSigned,
} from './records.js';

/** @import { Bytes } from '../core/bytes.js' */
/** @import { Item, VerifyOptions } from './arguments.js' */

/** @typedef {import('../secp256k1/ecdsa.js').RecoverOptions} RecoverOptions */

/**
 * What `verify` gives for each item. Where that would throw, this throws with the item's index.
 * @param {readonly Item[]} items
 * @param {VerifyOptions} [options]
 * @returns {boolean[]}
 */
export function verifyMany(items, options) {
  const { prehash = true, lowS = true, format = 'compact' } = readOptions(options);
  const list = readItems(items);
  const chunks = packRecords(list.length, SIGNED_BYTES + KEY_BYTES, (record, index) => {
    const path = `items[${index}].`;
    writeSigned(record, list[index], path, { prehash, format });
    writeKey(record, readUntrusted(list[index].publicKey, `${path}publicKey`, 65));
  });
  return verifyChunks(chunks, (chunk) => wasm.ecdsa_verify_many(chunk, lowS));
}

/**
 * What `recoverPublicKey` gives for each item, and null for a signature that has no key. A wrong
 * type or length throws with the item's index.
 * @param {readonly { signature: Uint8Array, message: Uint8Array }[]} items signatures of 65
 *   bytes, id‖r‖s
 * @param {RecoverOptions} [options]
 * @returns {(Bytes | null)[]}
 */
export function recoverMany(items, options) {
  const { prehash = true, isCompressed = true } = readOptions(options);
  const list = readItems(items);
  const chunks = packRecords(list.length, SIGNED_BYTES, (record, index) => {
    writeSigned(record, list[index], `items[${index}].`, { prehash, format: 'recovered' });
  });
  const length = keyLength(isCompressed);
  const keys = [];
  for (const chunk of chunks) {
    const packed = wasm.ecdsa_recover_many(chunk, isCompressed);
    for (let start = 0; start < packed.length; start += length) {
      keys.push(packed[start] === 0 ? null : packed.slice(start, start + length));
    }
  }
  return keys;
}
