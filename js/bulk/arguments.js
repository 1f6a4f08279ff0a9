// The arguments that the functions of the `batch` and `vartime` entries share.

import { kindOf, refuse } from '../core/errors.js';
import { readFormat } from '../core/formats.js';
import { optionsReader, readFlag, readList } from '../core/options.js';

/**
 * @typedef {object} Item
 * @property {Uint8Array} signature
 * @property {Uint8Array} message
 * @property {Uint8Array} publicKey
 */

/** @typedef {import('../secp256k1/ecdsa.js').VerifyOptions} VerifyOptions */

/** Their records take up to 2.7 GB. */
export const MAX_ITEMS = 2 ** 24;

export const readOptions = optionsReader({
  prehash: readFlag,
  lowS: readFlag,
  format: readFormat,
  isCompressed: readFlag,
});

/**
 * @param {unknown} items
 * @returns {Record<string, unknown>[]} a copy of the list
 */
export function readItems(items) {
  return readList(items, 'items', MAX_ITEMS, (item, name) => {
    if (typeof item !== 'object' || item === null) refuse(name, 'an object', kindOf(item));
    return /** @type {Record<string, unknown>} */ (item);
  });
}

/** @param {number} bytes */
export const describeSize = (bytes) => `${bytes} bytes (${Math.ceil(bytes / 1e6)} MB)`;

/**
 * @param {unknown} value
 * @param {string} name
 * @returns {number}
 */
export function readInteger(value, name) {
  if (typeof value === 'number' && Number.isInteger(value)) return value;
  return refuse(name, 'an integer', typeof value === 'number' ? value : kindOf(value));
}
