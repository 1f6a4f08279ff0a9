import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js';
import { LAMBDA, N, P, Point } from '../../support/curve.js';
import { concat, fromBigInt } from '../../support/hex.js';
import { seededRandom } from '../../support/random.js';
import { RAW } from './ask.js';

const random = seededRandom('runtimes');

function pointNear(x, direction) {
  try {
    return Point.fromBytes(concat([2], fromBigInt(x)));
  } catch {
    return pointNear(x + direction, direction);
  }
}

// Runs of ones and zeros give the field its largest and smallest limbs, where rounding would show.
const extremes = [P - 1n, 2n ** 255n - 1n, 2n ** 255n, 2n ** 128n - 1n, P / 3n, 16n];
const scalars = [1n, 2n, N - 1n, N / 2n, LAMBDA, 2n ** 255n - 1n];
while (scalars.length < 24) scalars.push(1n + random.bigIntBelow(N - 1n));

export const samples = scalars.map((scalar, index) => {
  const key = fromBigInt(scalar);
  const [message, aux] = [random.bytes(32), random.bytes(32)];
  const recovered = secp256k1.sign(message, key, { ...RAW, format: 'recovered' });
  return {
    scalar,
    key,
    message,
    aux,
    recovered,
    signature: recovered.slice(1),
    publicKey: secp256k1.getPublicKey(key),
    xOnly: schnorr.getPublicKey(key),
    bip340: schnorr.sign(message, key, aux),
    peer: pointNear(extremes[index % extremes.length], -1n),
  };
});
