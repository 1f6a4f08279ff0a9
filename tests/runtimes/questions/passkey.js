import { p256 } from '@noble/curves/nist.js';
import { EXPECTED, makeAssertion } from '../../passkey/assertions.js';
import { ed25519Signer, p256Signer } from '../../passkey/signers.js';
import { concat } from '../../support/hex.js';
import { ask } from './ask.js';
import { samples } from './samples.js';

function askPasskey({ message, aux }) {
  const [nist, edwards] = [p256Signer(aux), ed25519Signer(aux)];
  const ecdsa = p256.sign(message, aux);
  for (const [subpath, { publicKey }, signature] of [
    ['/p256', nist, ecdsa],
    ['/ed25519', edwards, edwards.sign(message)],
  ]) {
    ask(subpath, true, ['verify', signature, message, publicKey]);
    ask(subpath, false, ['verify', signature, aux, publicKey]);
    ask(subpath, true, ['prepare', publicKey], ['verify', signature, message]);
  }
  const verified = { signCount: 7, userVerified: true, backupEligible: false, backedUp: false };
  for (const signer of [nist, edwards]) {
    ask('/webauthn', verified, ['verifyAssertion', makeAssertion(signer), EXPECTED]);
  }
  const input = concat(message, ecdsa, nist.publicKey.slice(1));
  ask('/evm', input, ['precompileInput', ecdsa, message, nist.publicKey]);
}

samples.slice(-6).forEach(askPasskey);
