/**
 * Programs written for `@noble/secp256k1` assign hash functions here. They are never called.
 * @type {{ sha256?: (message: any) => unknown, hmacSha256?: (key: any, message: any) => unknown,
 *   sha256Async?: (message: any) => unknown,
 *   hmacSha256Async?: (key: any, message: any) => unknown }}
 */
export const hashes = {};
