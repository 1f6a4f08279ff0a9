// A key that is given as bytes is never read by JavaScript, and no copy of a key is left.

import { expect, test } from 'vitest';
import { bundle, createRealm } from '../robustness/realm.js';
import { createSample, secretsOf } from '../robustness/sample.js';
import { searchFor } from '../robustness/search.js';
import { toBigInt, toHex } from '../support/hex.js';

// noble encodes one ASCII constant as it loads.
const TEXT_ENCODER = `var TextEncoder = class {
  encode(text) { return Uint8Array.from(text, (letter) => letter.charCodeAt(0)); }
};`;

const sample = createSample('noble');
const search = searchFor(secretsOf(sample));
const realm = createRealm(TEXT_ENCODER + bundle(['noble/v1.js', 'noble/v2.js']));
realm.entries['noble/v1.js'].backend();

const CALLS = {
  getPublicKey: ({ secp256k1 }, key) => secp256k1.getPublicKey(key),
  getSharedSecret: ({ secp256k1 }, key, { peer }) => secp256k1.getSharedSecret(key, peer),
  sign: ({ secp256k1 }, key, { digest }) => secp256k1.sign(digest, key),
  'sign a long digest, hedged': ({ secp256k1 }, key, { message, entropy }) =>
    secp256k1.sign(message, key, { prehash: false, extraEntropy: entropy }),
  isValidSecretKey: ({ secp256k1 }, key) => secp256k1.utils.isValidSecretKey(key),
  'schnorr.getPublicKey': ({ schnorr }, key) => schnorr.getPublicKey(key),
  'schnorr.sign': ({ schnorr }, key, { digest, entropy }) => schnorr.sign(digest, key, entropy),
  keygen: ({ secp256k1 }, _, { seed }) => secp256k1.keygen(seed).secretKey,
};

function faultsOf(major, call, encode) {
  const faults = new Set();
  const note = (what, array) => search(array).forEach((found) => faults.add(`${what}: ${found}`));
  const made = [];
  realm.watcher = {
    randomness: sample.seed,
    made: (array) => made.push(array),
    read: (array, how) => note(`read by ${how}`, array),
  };
  const names = ['key', 'peer', 'digest', 'message', 'entropy', 'seed'];
  const given = Object.fromEntries(names.map((name) => [name, realm.copyIn(sample[name])]));
  const result = call(
    realm.entries[`noble/v${major}.js`],
    encode?.(sample.key) ?? given.key,
    given,
  );
  realm.watcher = undefined;
  const callers = [...Object.values(given), result]
    .filter(realm.isBytes)
    .map((array) => realm.viewOf(array).buffer);
  for (const array of made) if (!callers.includes(array.buffer)) note('left in an array', array);
  for (const { buffer } of realm.memories) note('left in memory', new Uint8Array(buffer));
  return [...faults];
}

test.each(Object.entries(CALLS))('%s', (_, call) => {
  for (const major of [1, 2]) expect(faultsOf(major, call)).toEqual([]);
  for (const encode of [toHex, toBigInt]) expect(faultsOf(1, call, encode)).toEqual([]);
});

test('the watch sees a key that becomes a BigInt', () => {
  const call = ({ secp256k1 }, key) => secp256k1.Point.Fn.fromBytes(key);
  expect(faultsOf(2, call)).not.toEqual([]);
});
