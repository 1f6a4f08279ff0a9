// Version 1's `secp256k1` object. noble's own ECDSA, built on our Point, answers whatever the
// shortcuts give up on, so even then the binary does the multiplying.

import * as binary from 'attested-secp256k1';
import { ecdsa } from 'noble-curves-v1/abstract/weierstrass';
import { secp256k1 as noble } from 'noble-curves-v1/secp256k1';
import { isBytes } from 'noble-curves-v1/utils';
import { onBinary, withShortcut } from '../backend.js';
import { packNumbers, unpackPair } from '../numbers.js';
import * as shared from '../shortcuts.js';
import { decode, withDecoded, withKey } from './arguments.js';
import { Point } from './point.js';
import { hasNumbers, isEncoded, legacySignatures, parseSignature } from './signature.js';

/** @param {any} hash */
function create(hash) {
  const curve = { ...ecdsa(Point, hash, { lowS: true }), ProjectivePoint: Point };
  return /** @type {any} */ ({ ...curve, CURVE: { ...noble.CURVE, hash } });
}

const general = create(/** @type {any} */ (noble).hash);
const shortcuts = shared.ecdsaShortcuts(general.hash, isBytes);
const { Signature, adopt } = legacySignatures(general.Signature, shortcuts);

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === 'object' && value !== null;

/** @param {any} options */
const settingsOf = ({ lowS = true, prehash = false, format = 'compact' }) => ({
  lowS,
  prehash,
  format,
});

/**
 * @param {unknown} message
 * @param {unknown} secretKey
 * @param {any} options
 */
function signOnBinary(message, secretKey, options) {
  if (!isObject(options) || ['recovered', 'canonical'].some((name) => name in options)) return;
  const settings = settingsOf(options);
  if (!shared.areValid(settings)) return;
  return withKey(secretKey, (key) =>
    withDecoded(options.extraEntropy ?? false, (extraEntropy) =>
      shortcuts.sign(decode(message), key, { ...settings, format: 'recovered', extraEntropy }),
    ),
  );
}

/**
 * @param {unknown} message
 * @param {unknown} secretKey
 * @param {unknown} [options]
 */
function sign(message, secretKey, options = {}) {
  const signed = onBinary(() => signOnBinary(message, secretKey, options));
  if (!signed) return adopt(general.sign(message, secretKey, options));
  const [r, s] = unpackPair(signed);
  return new Signature(r, s, signed[0]);
}

/**
 * In two things this follows 1.2.0 to 1.9.1, which the libraries pin, and not 1.9.7: options that
 * leave `lowS` out accept a high s, and a malformed signature is false, never an error.
 * @param {unknown} signature
 * @param {unknown} message
 * @param {unknown} publicKey
 * @param {any} [options]
 * @returns {boolean}
 */
function verify(signature, message, publicKey, options = { lowS: true }) {
  const { lowS = false, prehash = false, format } = options;
  const settings = { lowS, prehash, format: format === undefined ? 'compact' : format };
  const isSignature = isEncoded(signature) || (format === undefined && hasNumbers(signature));
  if ('strict' in options || !isSignature || !shared.areValid(settings)) {
    return general.verify(signature, message, publicKey, options); // throws
  }
  const parsed = parseSignature(general.Signature, signature, format);
  const verdict = onBinary(() => {
    const compact = parsed && packNumbers([], [parsed.r, parsed.s]);
    const plain = { ...settings, format: /** @type {const} */ ('compact') };
    return compact && shortcuts.verify(compact, decode(message), decode(publicKey), plain);
  });
  // For an empty signature noble checks the other arguments, and then says false.
  return verdict ?? general.verify(parsed ?? '', message, publicKey, { lowS, prehash });
}

const getPublicKey = withShortcut(general.getPublicKey, (secretKey, isCompressed) =>
  withKey(secretKey, (key) => binary.getPublicKey(key, isCompressed)),
);
const randomSecretKey = withShortcut(general.utils.randomSecretKey, shared.randomSecretKey);
const isValidSecretKey = withShortcut(general.utils.isValidSecretKey, (secretKey) =>
  withKey(secretKey, shared.isValidSecretKey),
);

export const secp256k1 = {
  ...general,
  keygen: shared.keygenFrom(randomSecretKey, getPublicKey),
  getPublicKey,
  getSharedSecret: withShortcut(general.getSharedSecret, (secretKey, publicKey, isCompressed) =>
    withKey(secretKey, (key) => binary.getSharedSecret(key, decode(publicKey), isCompressed)),
  ),
  sign,
  verify,
  recoverPublicKey: withShortcut(general.recoverPublicKey, (signature, message, options = {}) =>
    isObject(options) ? shortcuts.recover(signature, message, settingsOf(options)) : undefined,
  ),
  Signature,
  utils: {
    ...general.utils,
    isValidSecretKey,
    isValidPrivateKey: isValidSecretKey,
    isValidPublicKey: withShortcut(general.utils.isValidPublicKey, shared.isValidPublicKey),
    randomSecretKey,
    randomPrivateKey: randomSecretKey,
  },
  create,
};
