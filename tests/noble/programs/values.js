// Valid, boundary and malformed arguments, by name.

import { createHash } from 'node:crypto';

export const N = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;
export const P = 2n ** 256n - 2n ** 32n - 977n;

export const hex = (bytes) => Buffer.from(bytes).toString('hex');
export const join = (...parts) => new Uint8Array(parts.flatMap((part) => Array.from(part)));
export const word = (number) => join(Buffer.from(number.toString(16).padStart(64, '0'), 'hex'));
export const numberOf = (bytes) => BigInt(`0x${hex(bytes)}`);

/** The same bytes in every process. */
export const sample = (label, outputLength = 32) =>
  join(createHash('shake256', { outputLength }).update(String(label)).digest());

const mapped = (values, change) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, change(value)]));

export const NOT_BYTES = { undefined, null: null, 'a number': 1, true: true, 'an object': {} };

/** One byte string in each form that a caller might have it. */
export const formsOf = (bytes) => ({
  bytes,
  'a Buffer': Buffer.from(bytes),
  'a view': join([9], bytes, [9]).subarray(1, -1),
  hex: hex(bytes),
  'upper-case hex': hex(bytes).toUpperCase(),
  '0x and hex': `0x${hex(bytes)}`,
  'odd hex': hex(bytes).slice(1),
  ...Object.fromEntries(
    // The neighbours of each range of digits, and two letters whose low byte is a digit.
    ['/', ':', '@', 'G', '`', 'g', '\x11', '\u0130', '\u0161'].map((character) => [
      `hex with ${JSON.stringify(character)}`,
      character + hex(bytes).slice(1),
    ]),
  ),
  'an array': Array.from(bytes),
  'an ArrayBuffer': bytes.slice().buffer,
  'an Int8Array': new Int8Array(bytes),
  'one byte short': bytes.slice(1),
  'one byte long': join(bytes, [1]),
  'no bytes': new Uint8Array(0),
  'an empty string': '',
  ...NOT_BYTES,
});

const BOUNDS = {
  0: 0n,
  1: 1n,
  2: 2n,
  'n - 1': N - 1n,
  n: N,
  'n + 1': N + 1n,
  max: 2n ** 256n - 1n,
};

export const SCALARS = {
  ...BOUNDS,
  large: numberOf(sample('scalar')),
  '2^128': 2n ** 128n,
  '2^256 + 5': 2n ** 256n + 5n,
  '-1': -1n,
  hex: '05',
  bytes: word(5n),
  ...NOT_BYTES,
};

export const SECRET_KEY = sample('key');

export const SECRET_KEYS = {
  ...formsOf(SECRET_KEY),
  ...mapped(BOUNDS, word),
  ...Object.fromEntries(
    ['0', '1', 'large', 'n', '2^256 + 5', '-1'].map((name) => [`BigInt ${name}`, SCALARS[name]]),
  ),
};

export const MESSAGE = sample('message');

export const MESSAGES = {
  ...formsOf(MESSAGE),
  ...mapped(BOUNDS, word),
  '64 bytes': sample('message', 64),
  '8192 bytes': sample('message', 8192),
  '8193 bytes': sample('message', 8193),
};

export const FLAGS = { ...NOT_BYTES, false: false, 0: 0 };

export const SEEDS = { ...formsOf(sample('seed', 48)), zeros: new Uint8Array(48) };
delete SEEDS.undefined;

export function publicKeysFrom(compressed, uncompressed) {
  const [x, y] = [uncompressed.slice(1, 33), uncompressed.slice(33)];
  return {
    ...formsOf(compressed),
    uncompressed,
    'uncompressed hex': hex(uncompressed),
    negated: join([compressed[0] ^ 1], x),
    'x only': x,
    'x and y only': join(x, y),
    hybrid: join([4 + compressed[0]], x, y),
    'prefix 4 and x': join([4], x),
    'prefix 2, x and y': join([2], x, y),
    'another y': join([4], x, word(1n)),
    'x off the curve': join([2], word(5n)),
    'x of 0': join([2], word(0n)),
    'x of p + 1': join([2], word(P + 1n)),
    'zeros for x and y': join([4], word(0n), word(0n)),
    'one zero byte': join([0]),
  };
}

function derInteger(number) {
  const digits = number.toString(16);
  const even = digits.length % 2 ? `0${digits}` : digits;
  const bytes = Buffer.from(/^[89a-f]/.test(even) ? `00${even}` : even, 'hex');
  return join([2, bytes.length], bytes);
}

const sequence = (...parts) => join([0x30, join(...parts).length], ...parts);

export const derOf = (r, s) => sequence(derInteger(r), derInteger(s));

export function signaturesFrom({ r, s, recovery }) {
  const compact = join(word(r), word(s));
  const der = derOf(r, s);
  return {
    ...formsOf(compact),
    'high s': join(word(r), word(N - s)),
    'another s': join(word(r), word(s ^ 1n)),
    'r of 0': join(word(0n), word(s)),
    's of 0': join(word(r), word(0n)),
    'r of n': join(word(N), word(s)),
    's of n': join(word(r), word(N)),
    recovered: join([recovery], compact),
    'recovered with the other id': join([recovery ^ 1], compact),
    'recovered with id 2': join([2], compact),
    'recovered with id 4': join([4], compact),
    'recovered with a high s': join([recovery ^ 1], word(r), word(N - s)),
    'recovered with id 2 and a small r': join([2], word(2n), word(s)),
    'recovered with r off the curve': join([0], word(5n), word(s)),
    DER: der,
    'DER hex': hex(der),
    'DER with a high s': derOf(r, N - s),
    'DER with r of 0': derOf(0n, s),
    'DER with s of n': derOf(r, N),
    'DER with a trailing byte': join(der, [0]),
    'DER with a long-form length': join([0x30, 0x81], der.slice(1)),
    'DER with a padded s': sequence(derInteger(r), [2, 33, 0], word(s)),
    'DER with a negative s': sequence(derInteger(r), [2, 32], word(N - s)),
    'DER with an empty r': sequence([2, 0], derInteger(s)),
    'r and s': { r, s },
    'r and a high s': { r, s: N - s },
    'r and an s of n': { r, s: N },
    'r and s as numbers': { r: 1, s: 1 },
  };
}

const each = (name, values) =>
  Object.entries(values).map(([label, value]) => [`${name}: ${label}`, { [name]: value }]);

export const OPTIONS = {
  ...NOT_BYTES,
  inherited: Object.create({ lowS: false, prehash: false }),
  'no prototype': Object.assign(Object.create(null), { prehash: false }),
  ...Object.fromEntries([
    ...each('lowS', FLAGS),
    ...each('prehash', FLAGS),
    ...each('format', { compact: 'compact', der: 'der', recovered: 'recovered', null: null }),
    ...each('format', { ethereum: 'ethereum' }),
    ...['unknown', 'strict', 'canonical', 'recovered'].flatMap((name) =>
      each(name, { true: true }),
    ),
  ]),
};

export const ENTROPIES = { ...formsOf(sample('entropy')), false: false, long: sample('e', 200) };
delete ENTROPIES.true;
