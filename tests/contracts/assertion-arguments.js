// From an assertion to the arguments of WebAuthnVerifier.

import { p256 } from '@noble/curves/nist.js';
import { toHex } from 'viem';
import { toBigInt } from '../support/hex.js';
import { N } from './p256-claims.js';

/** As `evm.webAuthnAuth`, but it refuses nothing, so that the contract sees bad assertions too. */
export function authOf({ authenticatorData, clientDataJSON, signature }) {
  const { r, s } = p256.Signature.fromBytes(signature, 'der');
  const json = Buffer.from(clientDataJSON);
  return {
    r: toHex(r, { size: 32 }),
    s: toHex(s > N / 2n ? N - s : s, { size: 32 }),
    challengeIndex: json.indexOf('"challenge"'),
    typeIndex: json.indexOf('"type"'),
    authenticatorData: toHex(authenticatorData),
    clientDataJSON: json.toString(),
  };
}

export function assertionArguments(challenge, requireUserVerification, auth, key) {
  const [x, y] = [key.subarray(1, 33), key.subarray(33)].map(toBigInt);
  return [toHex(challenge), requireUserVerification, auth, x, y];
}
