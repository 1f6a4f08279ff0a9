// Signatures that random signing never gives. Each is over a digest, with its recovery id.

import { compact, divideN, liftX, modN, N, P, timesG } from '../support/curve.js';
import { concat, fromBigInt } from '../support/hex.js';
import { range } from './samples.js';

/** Under the key that makes (R, s, z) valid, or under G where that would be infinity. */
function madeToFit(R, s, z) {
  const r = modN(R.x);
  const key = R.multiplyUnsafe(divideN(s, r)).subtract(timesG(divideN(z, r)));
  const id = (R.x >= N ? 2 : 0) + Number(R.y & 1n);
  const publicKey = (key.is0() ? timesG(1n) : key).toBytes();
  return { signature: concat([id], compact(r, s)), message: fromBigInt(z), publicKey };
}

const R = timesG(7n);
const aboveN = range(20).map((step) => liftX(N + 1n + BigInt(step)));
const ordinary = madeToFit(R, 11n, 13n);

export const VALID = [
  ordinary,
  madeToFit(R, N - 11n, 13n),
  // The multiplier of G is zero.
  madeToFit(R, 11n, 0n),
  madeToFit(R, 11n, N),
  madeToFit(R, 11n, 2n ** 256n - 1n),
  // The two parts of the sum are equal: in verifying, then in recovering.
  madeToFit(R, 2n, 7n),
  madeToFit(R, 2n, N - 14n),
  madeToFit(aboveN.find(Boolean), 11n, 13n),
  madeToFit(aboveN.find(Boolean).negate(), 11n, 13n),
];

const withSignature = (id, r, s) => ({ ...ordinary, signature: concat([id], compact(r, s)) });
const withKey = (publicKey) => ({ ...ordinary, publicKey });
const uncompressed = timesG(divideN(7n * 11n - 13n, R.x)).toBytes(false);

export const INVALID = [
  // The two parts are opposite: in recovering, then in verifying.
  madeToFit(R, 2n, 14n),
  withKey(timesG(divideN(-13n, R.x)).toBytes()),
  // The two parts are equal, but their sum is not R.
  withKey(timesG(divideN(13n, R.x)).toBytes()),
  withKey(ordinary.publicKey.with(0, ordinary.publicKey[0] ^ 1)),
  ...[0n, N, 2n ** 256n - 1n].flatMap((n) => [withSignature(0, n, 11n), withSignature(0, R.x, n)]),
  withSignature(0, 5n, 11n),
  withSignature(2, P - N, 11n),
  ...[concat([2], fromBigInt(5n)), concat([2], fromBigInt(P + 1n))].map(withKey),
  withKey(uncompressed.with(0, 6 + (uncompressed[64] & 1))),
  withKey(uncompressed.with(64, uncompressed[64] ^ 1)),
  ...[0, 32, 64].map((length) => withKey(uncompressed.slice(0, length))),
  withKey(concat(ordinary.publicKey, [0])),
  withKey(concat(uncompressed, [0])),
  // Without its square root, this key is a point of order 3 on another curve.
  withKey(concat([2], fromBigInt(0n))),
];

/** The valid ones under every id: right, wrong, out of range, and the one that stands for none. */
export const EVERY_ID = VALID.flatMap((item) =>
  [0, 1, 2, 3, 4, 255].map((id) => ({ ...item, signature: item.signature.with(0, id) })),
);

export const withoutId = (item) => ({ ...item, signature: item.signature.slice(1) });
