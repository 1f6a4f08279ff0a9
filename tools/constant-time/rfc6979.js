// The nonce that a retry must use, by section 3.2 of RFC 6979 and Node's own HMAC.
import { createHmac } from 'node:crypto';
import { concat, fromBigInt, toBigInt } from '../support/hex.js';
import { N } from './samples.js';

/**
 * @param {Uint8Array} digest
 * @param {Uint8Array} key
 * @param {Uint8Array} extra
 */
export function secondNonce(digest, key, extra) {
  let [k, v] = [new Uint8Array(32), new Uint8Array(32).fill(1)];
  /** @param {Iterable<number>[]} more */
  const hmac = (...more) =>
    concat(
      createHmac('sha256', k)
        .update(concat(v, ...more))
        .digest(),
    );
  for (const separator of [0, 1]) {
    k = hmac([separator], key, fromBigInt(toBigInt(digest) % N), extra);
    v = hmac();
  }
  v = hmac(); // the first nonce
  k = hmac([0]);
  v = hmac();
  return hmac();
}
