// The `secp256k1` module of attested-secp256k1-noble-v1.

export { digest, init } from 'attested-secp256k1';
export { backend } from './backend.js';
export { secp256k1 } from './v1/ecdsa.js';
export { encodeToCurve, hashToCurve, secp256k1_hasher } from './v1/hasher.js';
export { schnorr } from './v1/schnorr.js';
