// Claims `{ digest, r, s, x, y }` of BigInts, with chosen scalars, points and collisions.

import { p256 } from '@noble/curves/nist.js';

export const { BASE: G, Fn, Fp } = p256.Point;
export const [N, P] = [Fn.ORDER, Fp.ORDER];

export const timesG = (scalar) => G.multiplyUnsafe(Fn.create(scalar));

/** A point with the least x from `from` on. */
export function pointFrom(from) {
  for (let x = from; ; x++) {
    try {
      return p256.Point.fromHex(`02${x.toString(16).padStart(64, '0')}`);
    } catch {
      // Half of all x have no point.
    }
  }
}

/** A point whose y is tiny. x³ − 3x + c = 0 has the root t + 1/t where t³ + 1/t³ = −c. */
export function pointWithSmallY() {
  for (let y = 1n; ; y++) {
    try {
      const c = Fp.sub(p256.Point.CURVE().b, y * y);
      const cube = Fp.div(Fp.sub(Fp.sqrt(Fp.sub(Fp.sqr(c), 4n)), c), 2n);
      const t = Fp.pow(cube, (2n * P + 1n) / 9n);
      const point = p256.Point.fromAffine({ x: Fp.add(t, Fp.inv(t)), y });
      point.assertValidity();
      return point;
    } catch {
      // One of the two roots does not exist.
    }
  }
}

/** The claim whose verifier computes a·G + b·key, and compares its x with r. */
export function withScalars(a, b, key, r = Fn.create(timesG(a).add(key.multiplyUnsafe(b)).x)) {
  const s = Fn.div(r, b);
  return { digest: Fn.mul(a, s), r, s, x: key.x, y: key.y };
}

/** The claim whose verifier arrives at that point. */
export function withNoncePoint(point, { digest, r = Fn.create(point.x), s }) {
  const { x, y } = point.multiplyUnsafe(s).subtract(timesG(digest)).multiplyUnsafe(Fn.inv(r));
  return { digest, r, s, x, y };
}

// What each verifier adds, in its order. A step adds (g·G + q·Q)·2^position.

function wnaf(scalar, width, [g, q]) {
  const steps = [];
  for (let position = 0; scalar > 0n; position++, scalar >>= 1n) {
    const digit = scalar & 1n ? BigInt.asIntN(width, scalar) : 0n;
    if (digit) steps.push({ position, g: digit * g, q: digit * q });
    scalar -= digit;
  }
  return steps;
}

function comb(scalar, [g, q]) {
  const signs = Fn.div(Fn.create(scalar + 2n ** 256n - 1n), 2n);
  return Array.from({ length: 32 }, (_, position) => {
    let sum = 0n;
    for (let row = 0n; row < 256n; row += 32n) {
      sum += ((signs >> (row + BigInt(position))) & 1n ? 1n : -1n) << row;
    }
    return { position, g: sum * g, q: sum * q };
  });
}

function halved(a, b) {
  let [lastVb, vb, lastV, v] = [N, b, 0n, 1n];
  while (vb >> 128n) [lastVb, vb, lastV, v] = [vb, lastVb % vb, v, lastV - (lastVb / vb) * v];
  const [va, sign] = [Fn.create(v * a), v < 0n ? -1n : 1n];
  return [
    ...wnaf(va >> 128n, 7, [1n << 128n, 0n]),
    ...wnaf(BigInt.asUintN(128, va), 7, [1n, 0n]),
    ...wnaf(sign * v, 5, [-sign * a, -sign * b]),
    ...wnaf(vb, 5, [0n, 1n]),
  ];
}

export const LADDERS = {
  plain: (a, b) => [...wnaf(b, 5, [0n, 1n]), ...wnaf(a, 7, [1n, 0n])],
  table: (a, b) => [...comb(b, [0n, 1n]), ...comb(a, [1n, 0n])],
  hinted: halved,
};

/**
 * For each step of a ladder, a valid claim with the key at which the sum so far is `sign` times the
 * point to add. Both are linear in the key's secret, so that is one equation.
 */
export function collisions(ladder, a, b, sign) {
  const claims = [];
  let [sumG, sumQ] = [0n, 0n];
  for (const step of ladder(a, b).sort((one, other) => other.position - one.position)) {
    const [g, q] = [step.g, step.q].map((factor) => factor << BigInt(step.position));
    const [above, below] = [sign * g - sumG, sumQ - sign * q].map((value) => Fn.create(value));
    const secret = below && Fn.div(above, below);
    const nonce = Fn.create(a + b * secret);
    if (secret && nonce) claims.push(withScalars(a, b, timesG(secret), Fn.create(timesG(nonce).x)));
    [sumG, sumQ] = [sumG + g, sumQ + q];
  }
  return claims;
}
