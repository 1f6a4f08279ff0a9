// Keys and signatures from node:crypto, which the tests and the benchmark take for the truth.

import {
  createECDH,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  sign,
  verify,
} from 'node:crypto';
import { encode } from 'cborg';
import { concat, fromHex } from '../support/hex.js';

export const toBase64Url = (bytes) => Buffer.from(bytes).toString('base64url');

const spkiOf = (keyObject) => new Uint8Array(keyObject.export({ format: 'der', type: 'spki' }));

export const compress = (key) => concat([2 | (key[64] & 1)], key.subarray(1, 33));

/** From 32 secret bytes. Its signatures use OpenSSL's random nonces. */
export function p256Signer(secret) {
  const ecdh = createECDH('prime256v1');
  ecdh.setPrivateKey(secret);
  const publicKey = new Uint8Array(ecdh.getPublicKey());
  const [d, x, y] = [secret, publicKey.slice(1, 33), publicKey.slice(33)].map(toBase64Url);
  const key = createPrivateKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', d, x, y } });
  const keyObject = createPublicKey(key);
  return {
    alg: -7,
    publicKey,
    spki: spkiOf(keyObject),
    cose: concat(
      fromHex('a5010203262001215820'),
      publicKey.slice(1, 33),
      fromHex('225820'),
      publicKey.slice(33),
    ),
    sign: (message, dsaEncoding = 'der') =>
      new Uint8Array(sign('sha256', message, { key, dsaEncoding })),
    verify: (signature, message, dsaEncoding = 'ieee-p1363') =>
      verify('sha256', message, { key: keyObject, dsaEncoding }, signature),
  };
}

/** From a 32-byte seed. */
export function ed25519Signer(seed) {
  const pkcs8 = concat(fromHex('302e020100300506032b657004220420'), seed);
  const key = createPrivateKey({ format: 'der', type: 'pkcs8', key: pkcs8 });
  const keyObject = createPublicKey(key);
  const spki = spkiOf(keyObject);
  const publicKey = spki.slice(-32);
  return {
    alg: -8,
    publicKey,
    spki,
    cose: concat(fromHex('a4010103272006215820'), publicKey),
    sign: (message) => new Uint8Array(sign(null, message, key)),
    verify: (signature, message) => verify(null, message, keyObject, signature),
  };
}

export const rsaCose = (n, e) => concat(fromHex('a401030339010020'), encode(n), [0x21], encode(e));

/** A new key each time: OpenSSL takes no seed. */
export function rsaSigner(options) {
  const pair = generateKeyPairSync('rsa', { modulusLength: 2048, ...options });
  const jwk = pair.publicKey.export({ format: 'jwk' });
  const [n, e] = [jwk.n, jwk.e].map((text) => concat(Buffer.from(text, 'base64url')));
  return {
    alg: -257,
    publicKey: concat(pair.publicKey.export({ format: 'der', type: 'pkcs1' })),
    spki: spkiOf(pair.publicKey),
    cose: rsaCose(n, e),
    n,
    secretKey: pair.privateKey,
    sign: (message) => new Uint8Array(sign('sha256', message, pair.privateKey)),
    verify: (signature, message) => verify('sha256', message, pair.publicKey, signature),
  };
}
