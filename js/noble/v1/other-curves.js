// The one change to the other curves. In 1.9.7 a point's `py` gives X, and ox, which viem pins to
// 1.9.1, builds its BLS keys and signatures from `py`.

/** @this {{ Y: unknown }} */
function py() {
  return this.Y;
}

/**
 * @template Curve
 * @param {Curve} curve a Weierstrass curve, or a pair of them
 * @returns {Curve} the same object
 */
export function withRightPy(curve) {
  const { G1, G2 } = /** @type {any} */ (curve);
  for (const { Point } of G1 ? [G1, G2] : [curve]) {
    Object.defineProperty(Point.prototype, 'py', { get: py });
  }
  return curve;
}
