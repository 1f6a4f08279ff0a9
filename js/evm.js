// Inputs for the contracts and precompiles that verify P-256 signatures on the EVM.

import { equalVartime, readBytes } from './core/bytes.js';
import { fail } from './core/errors.js';
import { readFormat } from './core/formats.js';
import { optionsReader, readFlag } from './core/options.js';
import { readP256Key, readP256Signature } from './passkey/arguments.js';
import { wasm } from './passkey/binary.js';

export { digest, init } from './passkey/binary.js';
export { tableCodeHash, tableDeployment } from './passkey/table-contract.js';

/** @import { Bytes } from './core/bytes.js' */
/** @import { SignatureFormat } from './core/formats.js' */

/**
 * @typedef {object} PrecompileOptions
 * @property {SignatureFormat} [format] `'compact'` by default.
 * @property {boolean} [lowS] Replace a high s by n − s, for contracts that accept no other. Off by
 *   default: the precompile takes both.
 */

const readOptions = optionsReader({ format: readFormat, lowS: readFlag });

/**
 * The 160 bytes that the precompile of RIP-7212 and EIP-7951 takes: digest‖r‖s‖x‖y. Each part is
 * checked for its range; the signature is not verified.
 * @param {Uint8Array} signature
 * @param {Uint8Array} digest 32 bytes
 * @param {Uint8Array} publicKey 33 or 65 bytes
 * @param {PrecompileOptions} [options]
 * @returns {Bytes}
 */
export function precompileInput(signature, digest, publicKey, options) {
  const { format = 'compact', lowS = false } = readOptions(options);
  const { compact } = readP256Signature(signature, format);
  const input = new Uint8Array(160);
  input.set(readBytes(digest, 'digest', 32));
  input.set(lowS ? /** @type {Bytes} */ (wasm.p256_signature_low_s(compact)) : compact, 32);
  input.set(readP256Key(publicKey).subarray(1), 96);
  return input;
}

/**
 * The hint that `P256Verifier.verifyWithHint` takes: the signature's recovery id. It is that of the
 * signature in `precompileInput` of the same arguments. An invalid signature has none, and throws.
 * @param {Uint8Array} signature
 * @param {Uint8Array} digest 32 bytes
 * @param {Uint8Array} publicKey 33 or 65 bytes
 * @param {PrecompileOptions} [options]
 * @returns {number} 0 to 3
 */
export function recoveryHint(signature, digest, publicKey, options) {
  const input = precompileInput(signature, digest, publicKey, options);
  const hint = [0, 1, 2, 3].find((id) => {
    const key = wasm.p256_recover(input.subarray(32, 96), id, input.subarray(0, 32), false, false);
    return key !== undefined && equalVartime(key.subarray(1), input.subarray(96));
  });
  return hint ?? fail('ERR_SIGNATURE', 'signature is not valid for this digest and publicKey');
}

/**
 * 256 entries of x‖y. Entry i is the sum, over each set bit j of i, of base j: G, 2^64·G, 2^128·G,
 * 2^192·G, then the same multiples of the key. Entry 0 is zero.
 * @param {Uint8Array} publicKey 33 or 65 bytes
 * @returns {Bytes} 16,384 bytes
 */
export function precomputedTable(publicKey) {
  return (
    wasm.p256_subset_table(readP256Key(publicKey)) ??
    fail(
      'ERR_PUBLIC_KEY',
      'publicKey has no table: an entry would be the point at infinity, ' +
        'which happens only to keys whose secret is easily found',
    )
  );
}
