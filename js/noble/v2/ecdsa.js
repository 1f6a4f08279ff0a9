// Version 2's `secp256k1` object. noble's own ECDSA, built on our Point, answers whatever the
// shortcuts give up on, so even then the binary does the multiplying.

import * as binary from 'attested-secp256k1';
import { ecdsa } from 'noble-curves-v2/abstract/weierstrass.js';
import { secp256k1 as noble } from 'noble-curves-v2/secp256k1.js';
import { _getOwnOption, isBytes, validateObject } from 'noble-curves-v2/utils.js';
import { withShortcut } from '../backend.js';
import * as shared from '../shortcuts.js';
import { signaturesOnBinary } from '../signature.js';
import { Point, points } from './point.js';

/** @type {any} */
const general = ecdsa(Point, /** @type {any} */ (noble).hash);
const shortcuts = shared.ecdsaShortcuts(general.hash, isBytes);

const { Signature } = signaturesOnBinary(general.Signature, points, shortcuts, (digest) => digest);
Object.freeze(Signature.prototype);
Object.freeze(Signature);

/**
 * Reads options as noble does, and throws its errors for what is not a plain object.
 * @param {any} [options]
 * @returns {shared.Settings}
 */
function settingsOf(options = {}) {
  validateObject(options);
  /** @type {any[]} */
  const [prehash = true, lowS = true, format = 'compact', extraEntropy] = [
    _getOwnOption(options, 'prehash'),
    _getOwnOption(options, 'lowS'),
    _getOwnOption(options, 'format'),
    _getOwnOption(options, 'extraEntropy'),
  ];
  return { prehash, lowS, format, extraEntropy };
}

const getPublicKey = withShortcut(general.getPublicKey, binary.getPublicKey);
const randomSecretKey = withShortcut(general.utils.randomSecretKey, shared.randomSecretKey);

export const secp256k1 = Object.freeze({
  ...general,
  keygen: shared.keygenFrom(randomSecretKey, getPublicKey),
  getPublicKey,
  getSharedSecret: withShortcut(general.getSharedSecret, binary.getSharedSecret),
  sign: withShortcut(general.sign, (message, secretKey, options) =>
    shortcuts.sign(message, secretKey, settingsOf(options)),
  ),
  verify: withShortcut(general.verify, (signature, message, publicKey, options) =>
    shortcuts.verify(signature, message, publicKey, settingsOf(options)),
  ),
  recoverPublicKey: withShortcut(general.recoverPublicKey, (signature, message, options) =>
    shortcuts.recover(signature, message, settingsOf(options)),
  ),
  Signature,
  utils: Object.freeze({
    isValidSecretKey: withShortcut(general.utils.isValidSecretKey, shared.isValidSecretKey),
    isValidPublicKey: withShortcut(general.utils.isValidPublicKey, shared.isValidPublicKey),
    randomSecretKey,
  }),
});
