// Keys, signing rounds and transactions, made with noble so that they owe nothing to our code.

import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js';
import { ripemd160 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { Point, modN, timesG } from '../support/curve.js';
import { concat, fromBigInt, toBigInt, toHex } from '../support/hex.js';

export const NONE = new Uint8Array(0);
/** No point has an x of 5. */
export const NOT_A_POINT = concat([2], fromBigInt(5n));

export const { taggedHash } = schnorr.utils;
export const hash160 = (bytes) => ripemd160(sha256(bytes));

export function keyPair(random) {
  const secretKey = random.bytes(32);
  return { secretKey, publicKey: secp256k1.getPublicKey(secretKey) };
}

export const keyPairs = (random, count) => Array.from({ length: count }, () => keyPair(random));

/** Compressed P, P + G, P + 2·G, …, which is far quicker than a multiplication for each. */
export function manyPoints(random, count) {
  let point = timesG(toBigInt(random.bytes(32)));
  return Array.from({ length: count }, () => (point = point.add(Point.BASE)).toBytes());
}

/** For each kind of input that BIP-352 counts: the script that it spends, and how it is signed. */
export const SPENDS = {
  p2tr: (key) => ({
    prevoutScript: concat([0x51, 32], key.slice(1)),
    witness: [new Uint8Array(64)],
  }),
  p2wpkh: (key) => ({
    prevoutScript: concat([0, 20], hash160(key)),
    witness: [new Uint8Array(71), key],
  }),
  p2sh(key) {
    const { prevoutScript: inner, witness } = SPENDS.p2wpkh(key);
    const prevoutScript = concat([0xa9, 20], hash160(inner), [0x87]);
    return { prevoutScript, scriptSig: concat([22], inner), witness };
  },
  p2pkh: (key) => ({
    prevoutScript: concat([0x76, 0xa9, 20], hash160(key), [0x88, 0xac]),
    scriptSig: concat([71], new Uint8Array(71), [key.length], key),
  }),
};

/** With what both the sender and the receiver read. */
export function inputOf(random, kind, { secretKey, publicKey } = keyPair(random)) {
  const spend = SPENDS[kind](publicKey);
  return { outpoint: random.bytes(36), secretKey, scriptSig: NONE, witness: [], ...spend };
}

const hashedScalar = (tag, bytes, number) =>
  toBigInt(taggedHash(tag, bytes, fromBigInt(BigInt(number), 4)));

export const labelTweak = (scanKey, label) => hashedScalar('BIP0352/Label', scanKey, label);

/** tₖ of a transaction with this tweak. */
export function outputTweak(scanKey, tweak, k) {
  const shared = Point.fromBytes(tweak).multiply(toBigInt(scanKey)).toBytes();
  return hashedScalar('BIP0352/SharedSecret', shared, k);
}

export const xOf = (point) => fromBigInt(point.x);

/** What a scanner must report of output k, to a label or to none. */
export function paymentTo({ scanSecretKey, spendPublicKey }, tweak, k, label) {
  const labelled = label === null ? 0n : labelTweak(scanSecretKey, label);
  const secretTweak = modN(outputTweak(scanSecretKey, tweak, k) + labelled);
  const output = xOf(Point.fromBytes(spendPublicKey).add(timesG(secretTweak)));
  return { output, secretTweak: fromBigInt(secretTweak), label };
}

/** A scanner's steps for the plain key and for change, on noble. It gives the outputs found. */
export function nobleScanner({ scanSecretKey, spendPublicKey }) {
  const [scanKey, plain] = [toBigInt(scanSecretKey), Point.fromBytes(spendPublicKey)];
  const keys = [plain, plain.add(timesG(labelTweak(scanSecretKey, 0)))];
  return ({ tweak, outputs }) => {
    const shared = Point.fromBytes(tweak).multiply(scanKey).toBytes();
    for (const found = []; ;) {
      const offset = Point.BASE.multiply(
        hashedScalar('BIP0352/SharedSecret', shared, found.length),
      );
      const candidates = keys.map((key) => toHex(xOf(key.add(offset))));
      const output = outputs.find((x) => candidates.includes(toHex(x)));
      if (!output) return found;
      found.push(output);
    }
  };
}
