// Native libsecp256k1, in this process: the peer for comparisons and benchmarks. Names, arguments
// and results are those of secp256k1.wasm's exports, and a refusal is `undefined` or `false`.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const versionFile = new URL('target/version', import.meta.url);
if (!existsSync(versionFile))
  throw new Error('libsecp256k1 is not built: run tools/native/install');

export const version = readFileSync(versionFile, 'utf8').trim();

const addon = createRequire(import.meta.url)('./target/addon.node');
const output = new Uint8Array(addon.output);

/** @typedef {(Uint8Array | number | boolean | undefined)[]} Arguments */

/** @type {(name: string) => (...args: Arguments) => Uint8Array<ArrayBuffer> | undefined} */
function bytes(name) {
  const run = addon[name];
  return (...args) => {
    const length = run(...args);
    return length > 0 ? output.slice(0, length) : undefined;
  };
}

/** @type {(name: string) => (...args: Arguments) => boolean} */
function predicate(name) {
  const run = addon[name];
  return (...args) => run(...args) > 0;
}

export const native = {
  /** (key) */
  secret_key_is_valid: predicate('secret_key_is_valid'),
  /** (key) */
  secret_key_negate: bytes('secret_key_negate'),
  /** (key, tweak) */
  secret_key_tweak_add: bytes('secret_key_tweak_add'),
  /** (key, tweak) */
  secret_key_tweak_mul: bytes('secret_key_tweak_mul'),
  /** (key, tweak) */
  schnorr_tweak_secret_key: bytes('schnorr_tweak_secret_key'),
  /** (secretKey, compressed) */
  public_key_create: bytes('public_key_create'),
  /** (key, compressed) */
  public_key_convert: bytes('public_key_convert'),
  /** (key, compressed) */
  public_key_negate: bytes('public_key_negate'),
  /** (key, tweak, compressed) */
  public_key_tweak_add: bytes('public_key_tweak_add'),
  /** (key, tweak, compressed) */
  public_key_tweak_mul: bytes('public_key_tweak_mul'),
  /** (keys, compressed), with the keys uncompressed and end to end. */
  public_key_combine: bytes('public_key_combine'),
  /** (peer, secretKey, hashed): SHA-256 of the compressed point, or else its x. */
  ecdh: bytes('ecdh'),
  /** (digest, key, extra): id‖r‖s with a low s. `extra` is absent, empty or 32 bytes. */
  ecdsa_sign: bytes('ecdsa_sign'),
  /** (digest, key, nonce) */
  ecdsa_sign_with_nonce: bytes('ecdsa_sign_with_nonce'),
  /** (signature, digest, key, lowS) */
  ecdsa_verify: predicate('ecdsa_verify'),
  /** (signature, id, digest, compressed) */
  ecdsa_recover: bytes('ecdsa_recover'),
  /** (signature) */
  signature_normalize: bytes('signature_normalize'),
  /** (secretKey): libsecp256k1's own 96 bytes. */
  keypair_create: bytes('keypair_create'),
  /** (message, secretKey or key pair, auxRand) */
  schnorr_sign: bytes('schnorr_sign'),
  /** (signature, message, xOnlyKey) */
  schnorr_verify: predicate('schnorr_verify'),

  // The peers of protocols.wasm. Lists are end to end, and a message is 32 bytes.
  /** (keys, tweaks): the compressed key. A tweak is its 32 bytes, then 1 if it is x-only. */
  musig_aggregate_keys: bytes('musig_aggregate_keys'),
  /** (random, secretKey, publicKey, message): the public nonce, then libsecp256k1's secret one. */
  musig_generate_nonce: bytes('musig_generate_nonce'),
  /** (publicNonces) */
  musig_aggregate_nonces: bytes('musig_aggregate_nonces'),
  /** (keys, tweaks, aggregateNonce, message): libsecp256k1's own bytes. */
  musig_session: bytes('musig_session'),
  /** (session, nonce, secretKey). As ours does, it derives the public key and verifies the share. */
  musig_sign: bytes('musig_sign'),
  /** (session, share, publicNonce, publicKey) */
  musig_verify: predicate('musig_verify'),
  /** (session, shares) */
  musig_aggregate: bytes('musig_aggregate'),
  /** (secretKey, auxRand) */
  ellswift_create: bytes('ellswift_create'),
  /** (encoding, compressed) */
  ellswift_decode: bytes('ellswift_decode'),
  /** (secretKey, ours, theirs, initiating) */
  ellswift_shared_secret: bytes('ellswift_shared_secret'),
};
