// noble's Point, with every multiplication and square root on the binary. Additions stay noble's.

import { getPublicKey, getSharedSecret, publicKeys } from 'attested-secp256k1';
import { onBinary } from './backend.js';
import { fitsBytes, ONE, packNumbers, unpackPair, withCopy, ZERO } from './numbers.js';

/**
 * The two major versions type their points differently, and agree on what is used here.
 * @typedef {any} NoblePoint
 */

/**
 * @param {{ new (X: bigint, Y: bigint, Z: bigint): NoblePoint, BASE: NoblePoint, ZERO: NoblePoint,
 *   Fn: { isValidNot0(scalar: bigint): boolean },
 *   fromAffine(point: any): NoblePoint, fromBytes(bytes: any): NoblePoint }} Noble
 * @param {(hex: any) => Uint8Array} readHex how this version's `fromHex` gets its bytes
 */
export function pointsOnBinary(Noble, readHex) {
  /**
   * noble's methods return its own class, whose multiplications would miss the binary.
   * @param {NoblePoint} point
   * @returns {NoblePoint}
   */
  function adopt(point) {
    if (point instanceof Point) return point;
    return point === Noble.ZERO ? infinity : new Point(point.X, point.Y, point.Z);
  }

  /**
   * @param {Uint8Array} uncompressed a point that the binary made
   * @returns {NoblePoint}
   */
  function fromBinary(uncompressed) {
    const [x, y] = unpackPair(uncompressed);
    return new Point(x, y, ONE);
  }

  /**
   * @param {NoblePoint} point
   * @param {unknown} scalar
   * @returns {NoblePoint | undefined} undefined for a point off the curve or a bad scalar
   */
  function product(point, scalar) {
    if (!fitsBytes(scalar) || !Noble.Fn.isValidNot0(scalar)) return;
    if (point.Z === ZERO) return point.is0() ? infinity : undefined;
    const { x, y } = point.toAffine();
    const result = withCopy(packNumbers([], [scalar]), (factor) =>
      x === generator.X && y === generator.Y
        ? getPublicKey(factor, false)
        : getSharedSecret(factor, packNumbers([4], [x, y]), false),
    );
    return withCopy(result, fromBinary);
  }

  class Point extends Noble {
    /** @param {unknown} point */
    static fromAffine(point) {
      return adopt(Noble.fromAffine(point));
    }

    /** @param {Uint8Array} bytes */
    static fromBytes(bytes) {
      const point = onBinary(() => fromBinary(publicKeys.convert(bytes, false)));
      return point ?? adopt(Noble.fromBytes(bytes));
    }

    /** @param {unknown} hex */
    static fromHex(hex) {
      return Point.fromBytes(readHex(hex));
    }

    negate() {
      return adopt(super.negate());
    }

    double() {
      return adopt(super.double());
    }

    /** @param {NoblePoint} other */
    add(other) {
      return adopt(super.add(other));
    }

    /** @param {bigint} scalar */
    multiply(scalar) {
      return onBinary(() => product(this, scalar)) ?? adopt(super.multiply(scalar));
    }

    /** @param {bigint} scalar */
    multiplyUnsafe(scalar) {
      // For 1, noble returns the point itself.
      const result = scalar === ONE ? undefined : onBinary(() => product(this, scalar));
      return result ?? adopt(super.multiplyUnsafe(scalar));
    }
  }

  const infinity = new Point(ZERO, ONE, ZERO);
  const generator = new Point(Noble.BASE.X, Noble.BASE.Y, ONE);
  // Only a note that the fallback may build a table, as it does for noble's own generator.
  generator.precompute();
  // Assignment would fail, since version 2 has frozen the inherited properties.
  for (const [name, value] of Object.entries({ BASE: generator, ZERO: infinity })) {
    Object.defineProperty(Point, name, { value, enumerable: true, writable: true });
  }

  /** @param {unknown} x BIP-340's `lift_x`, as a shortcut */
  const liftX = (x) =>
    fitsBytes(x) ? fromBinary(publicKeys.convert(packNumbers([2], [x]), false)) : undefined;

  return { Point: /** @type {any} */ (Point), adopt, fromBinary, liftX };
}

/** @typedef {ReturnType<typeof pointsOnBinary>} Points */

/**
 * noble's hash-to-curve functions, giving our points.
 * @template {Record<'hashToCurve' | 'encodeToCurve' | 'mapToCurve', (...args: any[]) => unknown>} Hasher
 * @param {Hasher} hasher
 * @param {Points} points
 */
export function hasherFor(hasher, { adopt }) {
  /** @param {(...args: any[]) => unknown} hash */
  const adopting =
    (hash) =>
    (/** @type {unknown[]} */ ...args) =>
      adopt(hash(...args));
  return {
    ...hasher,
    hashToCurve: adopting(hasher.hashToCurve),
    encodeToCurve: adopting(hasher.encodeToCurve),
    mapToCurve: adopting(hasher.mapToCurve),
  };
}
