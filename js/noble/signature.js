// noble's Signature, with key recovery on the binary.

import { onBinary } from './backend.js';
import { packNumbers } from './numbers.js';

/** @import { Points } from './point.js' */
/** @import { EcdsaShortcuts, Settings } from './shortcuts.js' */

/**
 * The two major versions type their signatures differently, and agree on what is used here.
 * @typedef {any} NobleSignature
 */

/** @type {Settings} */
const OF_A_DIGEST = { lowS: false, prehash: false, format: 'recovered' };

/**
 * @param {{ new (r: bigint, s: bigint, recovery?: number): NobleSignature,
 *   fromBytes(bytes: any, format?: any): NobleSignature }} Noble
 * @param {Points} points
 * @param {EcdsaShortcuts} shortcuts
 * @param {(digest: any) => Uint8Array} decode gives the bytes of a hex string, if this version does
 */
export function signaturesOnBinary(Noble, { fromBinary }, { recover }, decode) {
  /**
   * noble's methods return its own class, whose recovery takes the long way.
   * @param {NobleSignature} signature
   * @returns {NobleSignature}
   */
  const adopt = (signature) =>
    signature instanceof Signature
      ? signature
      : new Signature(signature.r, signature.s, signature.recovery);

  class Signature extends Noble {
    /**
     * @param {Uint8Array} bytes
     * @param {string} [format]
     */
    static fromBytes(bytes, format) {
      return adopt(Noble.fromBytes(bytes, format));
    }

    /** @param {number} recovery */
    addRecoveryBit(recovery) {
      return new Signature(this.r, this.s, recovery);
    }

    /** @param {unknown} digest */
    recoverPublicKey(digest) {
      const { r, s, recovery } = this;
      const key = onBinary(() => {
        if (![0, 1, 2, 3].includes(recovery)) return;
        return recover(packNumbers([recovery], [r, s]), decode(digest), OF_A_DIGEST, false);
      });
      return key ? fromBinary(key) : super.recoverPublicKey(digest);
    }
  }

  return { Signature: /** @type {any} */ (Signature), adopt };
}
