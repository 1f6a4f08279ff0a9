// Version 2's Point: the shared class, and its sum of two products.

import { secp256k1 } from 'noble-curves-v2/secp256k1.js';
import { hexToBytes } from 'noble-curves-v2/utils.js';
import { onBinary } from '../backend.js';
import { pointsOnBinary } from '../point.js';

/** @import { NoblePoint, Points } from '../point.js' */

/** @type {any} */
const Noble = secp256k1.Point;

class SummingPoint extends Noble {
  /**
   * @param {bigint} a
   * @param {NoblePoint} other
   * @param {bigint} b
   */
  mulAddUnsafe(a, other, b) {
    const sum = onBinary(() =>
      other instanceof Point ? this.multiplyUnsafe(a).add(other.multiplyUnsafe(b)) : undefined,
    );
    return sum ?? points.adopt(super.mulAddUnsafe(a, other, b));
  }
}

/** @type {Points} */
export const points = pointsOnBinary(/** @type {any} */ (SummingPoint), hexToBytes);

export const { Point } = points;

Object.freeze(Point.prototype);
Object.freeze(Point);
