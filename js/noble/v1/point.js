// Version 1's Point: the shared class, and the methods that version 2 has dropped.

import { getPublicKey } from 'attested-secp256k1';
import { secp256k1 } from 'noble-curves-v1/secp256k1';
import { ensureBytes } from 'noble-curves-v1/utils';
import { onBinary } from '../backend.js';
import { pointsOnBinary } from '../point.js';
import { withKey } from './arguments.js';

/** @import { NoblePoint, Points } from '../point.js' */

/** @type {any} */
const Noble = secp256k1.Point;

/**
 * @param {NoblePoint[]} terms
 * @param {bigint[]} scalars
 * @returns {NoblePoint | undefined} undefined for arguments that noble refuses
 */
function sumOfProducts(terms, scalars) {
  if (!Array.isArray(terms) || !Array.isArray(scalars) || terms.length !== scalars.length) return;
  if (!terms.every((term) => term instanceof Point)) return;
  if (!scalars.every((scalar) => typeof scalar === 'bigint' && Noble.Fn.isValid(scalar))) return;
  return terms.reduce(
    (sum, term, index) => sum.add(term.multiplyUnsafe(scalars[index])),
    Point.ZERO,
  );
}

class LegacyPoint extends Noble {
  /** 1.9.7 returns X here. */
  get py() {
    return this.Y;
  }

  /** @param {unknown} secretKey */
  static fromPrivateKey(secretKey) {
    const key = onBinary(() => withKey(secretKey, (bytes) => getPublicKey(bytes, false)));
    return key ? points.fromBinary(key) : points.adopt(Noble.fromPrivateKey(secretKey));
  }

  /** @param {NoblePoint[]} terms */
  static normalizeZ(terms) {
    return Noble.normalizeZ(terms).map(points.adopt);
  }

  /**
   * @param {NoblePoint[]} terms
   * @param {bigint[]} scalars
   */
  static msm(terms, scalars) {
    return onBinary(() => sumOfProducts(terms, scalars)) ?? points.adopt(Noble.msm(terms, scalars));
  }
}

/** @type {Points} */
export const points = pointsOnBinary(/** @type {any} */ (LegacyPoint), (hex) =>
  ensureBytes('pointHex', hex),
);

export const { Point } = points;
