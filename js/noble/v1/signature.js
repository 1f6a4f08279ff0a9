// Version 1's Signature, and the forms in which its `verify` takes one.

import { DER } from 'noble-curves-v1/abstract/weierstrass';
import { isBytes } from 'noble-curves-v1/utils';
import { signaturesOnBinary } from '../signature.js';
import { decode } from './arguments.js';
import { points } from './point.js';

/** @import { EcdsaShortcuts } from '../shortcuts.js' */
/** @import { NobleSignature } from '../signature.js' */

const DER_SEQUENCE = 0x30;

/**
 * @param {any} Noble
 * @param {EcdsaShortcuts} shortcuts
 * @returns {ReturnType<typeof signaturesOnBinary>}
 */
export function legacySignatures(Noble, shortcuts) {
  class LegacySignature extends Noble {
    /** @param {unknown} hex */
    static fromCompact(hex) {
      return signatures.adopt(Noble.fromCompact(hex));
    }

    /** @param {unknown} hex */
    static fromDER(hex) {
      return signatures.adopt(Noble.fromDER(hex));
    }

    normalizeS() {
      return signatures.adopt(super.normalizeS());
    }
  }

  const signatures = signaturesOnBinary(
    /** @type {any} */ (LegacySignature),
    points,
    shortcuts,
    decode,
  );
  return signatures;
}

/** @param {unknown} value */
export const isEncoded = (value) => typeof value === 'string' || isBytes(value);

/** @param {any} value */
export const hasNumbers = (value) =>
  typeof value === 'object' && typeof value?.r === 'bigint' && typeof value.s === 'bigint';

/**
 * With no format, bytes are DER if they can be, and otherwise r‖s.
 * @param {any} Signature
 * @param {any} value hex, bytes or `{ r, s }`
 * @param {string | undefined} format
 * @returns {NobleSignature | undefined} undefined if it is malformed or out of range
 */
export function parseSignature(Signature, value, format) {
  try {
    if (!isEncoded(value)) return new Signature(value.r, value.s);
    const bytes = decode(value);
    if (format === undefined && bytes[0] === DER_SEQUENCE) {
      try {
        return Signature.fromBytes(bytes, 'der');
      } catch (error) {
        if (!(error instanceof DER.Err)) return;
      }
    }
    return Signature.fromBytes(bytes, format);
  } catch {
    return undefined;
  }
}
