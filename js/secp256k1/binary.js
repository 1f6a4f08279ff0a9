// secp256k1.wasm, without its embedded copy.

import { createBinary } from '../core/loader/binary.js';
import { randomBytes } from '../core/random.js';
import { secret, withSecrets } from '../core/secrets.js';
import { digest as generatedDigest } from '../generated/secp256k1.digest.js';
import * as glue from '../generated/secp256k1.glue.js';

/** @import { InitOptions } from '../core/loader/sources.js' */

/**
 * The SHA-256 of secp256k1.wasm, in hex: the value that is attested, and checked before it runs.
 * @type {string}
 */
export const digest = generatedDigest;

export const binary = createBinary({ name: 'secp256k1', digest, glue });

/**
 * Checks and compiles the binary now, from a hosted copy or against a pin if one is given.
 * @param {InitOptions} [options]
 * @returns {Promise<void>}
 */
export function init(options) {
  return binary.init(options);
}

/** @type {WeakSet<object>} */
const blindedInstances = new WeakSet();

function blindOnce() {
  const instance = binary.shared();
  if (blindedInstances.has(instance)) return;
  withSecrets(() => {
    let seed;
    try {
      seed = secret(randomBytes(32));
    } catch {
      // Deterministic signing must work without randomness. The next call asks again, because
      // workerd withholds it only during start-up.
      return;
    }
    instance.wasm.blind(seed);
    blindedInstances.add(instance);
  });
}

/**
 * @template {unknown[]} Args, Result
 * @param {(...args: Args) => Result} call
 * @returns {(...args: Args) => Result}
 */
function blinded(call) {
  return (...args) => {
    blindOnce();
    return call(...args);
  };
}

/** The binary's exports. Those that multiply the generator by a secret are blinded first. */
export const wasm = {
  ...binary.wasm,
  public_key_create: blinded(binary.wasm.public_key_create),
  public_key_tweak_add: blinded(binary.wasm.public_key_tweak_add),
  ecdsa_sign: blinded(binary.wasm.ecdsa_sign),
  ecdsa_sign_with_nonce: blinded(binary.wasm.ecdsa_sign_with_nonce),
  schnorr_sign: blinded(binary.wasm.schnorr_sign),
  schnorr_tweak_secret_key: blinded(binary.wasm.schnorr_tweak_secret_key),
};
