// Seeded inputs, of which about three in four lie where arithmetic goes wrong.
import { N } from '../constant-time/samples.js';
import { native } from '../native/index.js';
import { fromBigInt } from '../support/hex.js';
import { seededRandom } from '../support/random.js';

const P = 2n ** 256n - 2n ** 32n - 977n;
const LAMBDA = 0x5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72n;
const P256_N = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;

/** @type {(values: bigint[], reach: bigint[]) => bigint[]} */
const around = (values, reach) =>
  values.flatMap((value) => reach.map((by) => BigInt.asUintN(256, value + by)));

const HALVES = [0n, 1n, 2n, 2n ** 127n, 2n ** 128n - 1n].flatMap((half) => [half, -half]);
const POWERS = Array.from({ length: 256 }, (_, bit) => 1n << BigInt(bit));

/** Each list is drawn from as often as the others. */
const EDGES = [
  around([0n, N, P, P - N, N / 2n, P / 2n, P256_N], [-3n, -2n, -1n, 0n, 1n, 2n, 3n]),
  around([...POWERS, ...POWERS.flatMap((power) => [N - power, P - power])], [-1n, 0n, 1n]),
  // Scalars whose GLV halves are extreme.
  HALVES.flatMap((k1) => HALVES.map((k2) => (((k1 + k2 * LAMBDA) % N) + N) % N)),
].map((values) => values.map((value) => fromBigInt(value)));

/** @param {bigint} value */
function invert(value) {
  let [power, square] = [1n, value];
  for (let rest = N - 2n; rest > 0n; rest >>= 1n, square = (square * square) % N) {
    if (rest & 1n) power = (power * square) % N;
  }
  return power;
}

/** The inverses of edges, modulo n: to steer the scalars that a verifier derives. */
const INVERSES = [2n, 3n, N - 1n, N / 2n, LAMBDA, LAMBDA + 1n, 2n ** 128n - 1n, 2n ** 255n].map(
  (value) => fromBigInt(invert(value)),
);

const POOL = 64;

/** @param {string} label */
export function createSource(label) {
  const stream = seededRandom(label);
  let [block, used] = [new Uint8Array(0), 0];

  /** @param {number} length */
  function bytes(length) {
    if (used + length > block.length) [block, used] = [stream.bytes(65536), 0];
    return block.slice(used, (used += length));
  }

  /** @param {number} limit up to 2^16; the bias does no harm here */
  function below(limit) {
    if (used + 2 > block.length) [block, used] = [stream.bytes(65536), 0];
    return ((block[used++] << 8) | block[used++]) % limit;
  }

  /** @type {<T>(choices: T[]) => T} */
  const pick = (choices) => choices[below(choices.length)];

  /** Long runs of ones and zeros, which carry across limbs of any size. */
  function runs() {
    const value = new Uint8Array(32);
    for (let at = below(32); at < 32; at += below(12)) {
      const mask = 0xff >> below(8);
      value[at] ^= mask;
      for (let next = ++at; next < 32; next++) value[next] ^= 0xff;
    }
    return below(2) ? value : value.map((byte) => ~byte);
  }

  /** 32 bytes, perhaps out of range. */
  function word() {
    const kind = below(8);
    return kind < 2 ? bytes(32) : kind < 5 ? runs() : pick(EDGES[kind - 5]);
  }

  function secretKey() {
    for (;;) {
      const key = word();
      if (native.secret_key_is_valid(key)) return key;
    }
  }

  /** @type {(prefix: number, x: Uint8Array) => Uint8Array} */
  function withPrefix(prefix, x) {
    const key = new Uint8Array(x.length + 1);
    key.set(x, 1);
    key[0] = prefix;
    return key;
  }

  /** @returns {Uint8Array} uncompressed, with an x that is a `word` */
  function newPoint() {
    return native.public_key_convert(withPrefix(2 + below(2), word()), false) ?? newPoint();
  }

  const points = Array.from({ length: POOL }, newPoint);

  /** @param {Uint8Array} long */
  const inEitherForm = (long) =>
    below(2) ? long : withPrefix(2 + (long[64] & 1), long.subarray(1, 33));

  /** @param {Uint8Array} original */
  function damaged(original) {
    const copy = original.slice();
    copy[below(copy.length)] ^= 1 << below(8);
    return copy;
  }

  /** Valid and uncompressed. The same one comes again often, so that sums meet equal points. */
  function point() {
    if (below(8) === 0) points[below(POOL)] = newPoint();
    return points[below(1 + below(POOL))];
  }

  return {
    bytes,
    below,
    pick,
    word,
    secretKey,
    point,
    inEitherForm,
    damaged,
    flag: () => below(2) === 1,
    inverseOfEdge: () => pick(INVERSES),
    /** @param {Uint8Array} long a result, to be an input later */
    keep: (long) => (points[below(POOL)] = long),
    /** Nearly always valid. Never in the hybrid form, which only libsecp256k1 reads. */
    publicKey() {
      const key = inEitherForm(point());
      if (below(16) > 0) return key;
      return below(2) ? withPrefix(key[0], damaged(key.subarray(1))) : withPrefix(2, word());
    },
    /** @type {(first: Uint8Array, second: Uint8Array) => Uint8Array} */
    join(first, second) {
      const both = new Uint8Array(first.length + second.length);
      both.set(first);
      both.set(second, first.length);
      return both;
    },
  };
}

/** @typedef {ReturnType<typeof createSource>} Source */
