// noble's functions on bytes, as calls to the binary. Each gives noble's result, or gives up: it
// returns `undefined` or throws a refusal wherever noble might answer otherwise.

import * as binary from 'attested-secp256k1';

/** @typedef {'compact' | 'recovered' | 'der'} Format */

/**
 * @typedef {object} Settings
 * @property {boolean} lowS
 * @property {boolean} prehash
 * @property {Format} format
 * @property {boolean | Uint8Array} [extraEntropy]
 */

const FORMATS = ['compact', 'recovered', 'der'];
const SEED_BYTES = 48;
const MAX_DIGEST_BYTES = 8192;

/** @param {Settings} settings */
export const areValid = ({ lowS, prehash, format }) =>
  typeof lowS === 'boolean' && typeof prehash === 'boolean' && FORMATS.includes(format);

/** @param {Uint8Array} [seed] */
export function randomSecretKey(seed) {
  // The binary takes longer seeds too.
  if (seed === undefined || seed?.length === SEED_BYTES) return binary.utils.randomSecretKey(seed);
}

/** @param {unknown} secretKey */
export const isValidSecretKey = (secretKey) =>
  binary.utils.isValidSecretKey(secretKey) || undefined;

/**
 * @param {unknown} publicKey
 * @param {unknown} isCompressed
 */
export function isValidPublicKey(publicKey, isCompressed) {
  if (isCompressed !== undefined && typeof isCompressed !== 'boolean') return;
  return binary.utils.isValidPublicKey(publicKey, isCompressed) || undefined;
}

/**
 * @param {Uint8Array} signature
 * @param {Uint8Array} message
 * @param {Uint8Array} publicKey
 */
export function schnorrVerify(signature, message, publicKey) {
  // For another length the binary says false, and noble throws.
  if (publicKey?.length === 32) return binary.schnorr.verify(signature, message, publicKey);
}

/**
 * @param {(seed?: Uint8Array) => Uint8Array} randomKey
 * @param {(secretKey: Uint8Array) => Uint8Array} getPublicKey
 */
export const keygenFrom = (randomKey, getPublicKey) => (/** @type {Uint8Array=} */ seed) => {
  const secretKey = randomKey(seed);
  return { secretKey, publicKey: getPublicKey(secretKey) };
};

/**
 * @param {(message: Uint8Array) => Uint8Array} sha256 noble's, which takes any length
 * @param {(value: unknown) => boolean} isBytes noble's
 */
export function ecdsaShortcuts(sha256, isBytes) {
  /**
   * noble signs the first 32 bytes of a longer digest, and pads a shorter one on the left.
   * @param {Uint8Array} message
   * @param {Settings} settings
   */
  function digestOf(message, settings) {
    if (!isBytes(message) || !areValid(settings)) return;
    if (settings.prehash) return sha256(message);
    if (message.length === 32) return message;
    if (message.length > MAX_DIGEST_BYTES) return;
    const digest = new Uint8Array(32);
    digest.set(message.subarray(0, 32), Math.max(0, 32 - message.length));
    return digest;
  }

  return {
    /**
     * @param {Uint8Array} message
     * @param {Uint8Array} secretKey
     * @param {Settings} settings
     */
    sign(message, secretKey, settings) {
      const { lowS, format, extraEntropy } = settings;
      const digest = digestOf(message, settings);
      return (
        digest && binary.sign(digest, secretKey, { prehash: false, lowS, format, extraEntropy })
      );
    },

    /**
     * @param {Uint8Array} signature
     * @param {Uint8Array} message
     * @param {Uint8Array} publicKey
     * @param {Settings} settings
     */
    verify(signature, message, publicKey, settings) {
      // For another length the binary says false, and version 2 throws.
      if (publicKey?.length !== 33 && publicKey?.length !== 65) return;
      const { lowS, format } = settings;
      const digest = digestOf(message, settings);
      return (
        digest && binary.verify(signature, digest, publicKey, { prehash: false, lowS, format })
      );
    },

    /**
     * @param {Uint8Array} signature id‖r‖s
     * @param {Uint8Array} message
     * @param {Settings} settings
     */
    recover(signature, message, settings, isCompressed = true) {
      const digest = digestOf(message, settings);
      return digest && binary.recoverPublicKey(signature, digest, { prehash: false, isCompressed });
    },
  };
}

/** @typedef {ReturnType<typeof ecdsaShortcuts>} EcdsaShortcuts */
