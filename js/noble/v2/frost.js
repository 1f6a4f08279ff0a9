// noble's FROST threshold signatures, on our Point. noble does not export its settings for
// taproot, so they are stated here, from BIP-340 and BIP-341.

import { createFROST } from 'noble-curves-v2/abstract/frost.js';
import { bytesToNumberBE, concatBytes } from 'noble-curves-v2/utils.js';
import { secp256k1 } from './ecdsa.js';
import { secp256k1_hasher } from './hasher.js';
import { Point } from './point.js';
import { schnorr } from './schnorr.js';

/** @import { FrostOpts, FrostPublic, Key } from 'noble-curves-v2/abstract/frost.js' */
/** @import { NoblePoint } from '../point.js' */

/**
 * @param {string} name
 * @param {Partial<FrostOpts<any>>} [rules]
 */
function suite(name, rules) {
  const { hashToScalar } = secp256k1_hasher;
  return createFROST({ name, Point, hashToScalar, hash: secp256k1.hash, ...rules });
}

/** @param {NoblePoint} point */
const isEven = (point) => !Point.Fp.isOdd(point.y);

/** @param {any} group */
const keyOf = (group) => Point.fromBytes(group.commitments[0]);

/** @param {Uint8Array} scalar */
const negated = (scalar) => Point.Fn.toBytes(Point.Fn.neg(Point.Fn.fromBytes(scalar)));

/**
 * @param {string} tag
 * @param {Uint8Array[]} parts
 */
const hashToNumber = (tag, ...parts) => bytesToNumberBE(schnorr.utils.taggedHash(tag, ...parts));

/**
 * @param {any} group
 * @param {(point: NoblePoint, isConstantTerm: boolean) => NoblePoint} change is told which points
 *   hold the polynomial's constant term: its first commitment, and every share
 * @returns {FrostPublic}
 */
function mapPoints({ signers, commitments, verifyingShares }, change) {
  /**
   * @param {Uint8Array} bytes
   * @param {boolean} isConstantTerm
   */
  const changed = (bytes, isConstantTerm) =>
    change(Point.fromBytes(bytes), isConstantTerm).toBytes();
  return {
    signers: { min: signers.min, max: signers.max },
    commitments: commitments.map((/** @type {Uint8Array} */ bytes, /** @type {number} */ degree) =>
      changed(bytes, degree === 0),
    ),
    verifyingShares: Object.fromEntries(
      Object.entries(verifyingShares).map(([signer, bytes]) => [signer, changed(bytes, true)]),
    ),
  };
}

// BIP-340 knows a key or a nonce only by its x. Where y is odd, every share of it is negated.

/** @param {any} group */
const adjustPublic = (group) =>
  isEven(keyOf(group)) ? group : mapPoints(group, (point) => point.negate());

/**
 * @param {any} secret
 * @param {any} group
 */
const adjustSecret = (secret, group) =>
  isEven(keyOf(group)) ? secret : { ...secret, signingShare: negated(secret.signingShare) };

/**
 * A jointly made key P becomes P + t·G, with BIP-341's t for no scripts, so that no party can have
 * hidden a script in it.
 * @param {any} key
 * @returns {Key}
 */
function adjustDKG(key) {
  const { Fn, BASE } = Point;
  const group = adjustPublic(key.public);
  const { identifier, signingShare } = adjustSecret(key.secret, key.public);
  const tweak = hashToNumber('TapTweak', schnorr.utils.pointToBytes(keyOf(group)));
  const shift = BASE.multiply(tweak); // throws for n and above, as the BIP demands
  return {
    public: mapPoints(group, (point, isConstantTerm) =>
      isConstantTerm ? point.add(shift) : point,
    ),
    secret: { identifier, signingShare: Fn.toBytes(Fn.add(Fn.fromBytes(signingShare), tweak)) },
  };
}

/** @param {Uint8Array} bytes */
const withEvenPrefix = (bytes) => concatBytes(Uint8Array.of(2), bytes);

/**
 * @param {Uint8Array} bytes
 * @returns {NoblePoint} ZERO, under which nothing verifies, if they are not on the curve
 */
function parsePublicKey(bytes) {
  const { length } = bytes;
  if (length !== 32 && length !== 33) {
    throw new RangeError(`expected x-only or compressed public key, got length=${length}`);
  }
  const key = length === 32 ? withEvenPrefix(bytes) : bytes;
  return secp256k1.utils.isValidPublicKey(key) ? Point.fromBytes(key) : Point.ZERO;
}

/** @returns {Partial<FrostOpts<any>>} */
const taprootRules = () => ({
  parsePublicKey,
  adjustPublic,
  adjustSecret,
  adjustDKG,
  adjustScalar: (scalar) => (isEven(Point.BASE.multiply(scalar)) ? scalar : Point.Fn.neg(scalar)),
  adjustPoint: (point) => (isEven(point) ? point : point.negate()),
  adjustNonces: (sum, nonces) =>
    isEven(sum) ? nonces : { binding: negated(nonces.binding), hiding: negated(nonces.hiding) },
  adjustGroupCommitmentShare: (sum, share) => (isEven(sum) ? share : share.negate()),
  adjustTx: { encode: (signature) => signature.slice(1), decode: withEvenPrefix },
  challenge(nonce, key, message) {
    const [r, p] = [nonce, key].map(schnorr.utils.pointToBytes);
    return Point.Fn.create(hashToNumber('BIP0340/challenge', r, p, message));
  },
});

export const secp256k1_FROST = /* @__PURE__ */ suite('FROST-secp256k1-SHA256-v1');

export const schnorr_FROST = /* @__PURE__ */ (() =>
  suite('FROST-secp256k1-SHA256-TR-v1', taprootRules()))();
