// The main interface without the embedded binary: `await init({ wasm })` before any other call.

export { digest, init } from './secp256k1/binary.js';
export { ecdh, getPublicKey, getSharedSecret, keygen } from './secp256k1/keys.js';
export {
  recoverPublicKey,
  recoverPublicKeyAsync,
  sign,
  signAsync,
  verify,
  verifyAsync,
} from './secp256k1/ecdsa.js';
export { hashes } from './secp256k1/hashes.js';
export { createSigner } from './secp256k1/signer.js';
export * as publicKeys from './secp256k1/public-keys.js';
export * as schnorr from './secp256k1/schnorr.js';
export * as secretKeys from './secp256k1/secret-keys.js';
export * as signatures from './secp256k1/signatures.js';
export * as utils from './secp256k1/utils.js';

/** @typedef {import('./core/bytes.js').Bytes} Bytes */
/** @typedef {import('./core/errors.js').CodedError} CodedError */
/** @typedef {import('./core/errors.js').ErrorCode} ErrorCode */
/** @typedef {import('./core/formats.js').EthereumFormat} EthereumFormat */
/** @typedef {import('./core/formats.js').SignatureFormat} SignatureFormat */
/** @typedef {import('./core/loader/sources.js').InitOptions} InitOptions */
/** @typedef {import('./secp256k1/ecdsa.js').RecoverOptions} RecoverOptions */
/** @typedef {import('./secp256k1/ecdsa.js').SignOptions} SignOptions */
/** @typedef {import('./secp256k1/ecdsa.js').VerifyOptions} VerifyOptions */
/** @typedef {import('./secp256k1/keys.js').EcdhOptions} EcdhOptions */
/** @typedef {import('./secp256k1/keys.js').KeyPair} KeyPair */
/** @typedef {import('./secp256k1/signer.js').Signer} Signer */
