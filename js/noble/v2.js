// The `secp256k1` module of attested-secp256k1-noble-v2.

export { digest, init } from 'attested-secp256k1';
export { __TEST } from 'noble-curves-v2/secp256k1.js';
export { backend } from './backend.js';
export { secp256k1 } from './v2/ecdsa.js';
export { schnorr_FROST, secp256k1_FROST } from './v2/frost.js';
export { secp256k1_hasher } from './v2/hasher.js';
export { schnorr } from './v2/schnorr.js';
