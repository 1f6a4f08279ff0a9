import { EXPECTED, makeAssertion } from '../../passkey/assertions.js';
import { AAGUID, CREDENTIAL_ID, makeRegistration } from '../../passkey/registrations.js';
import { p256Signer, rsaSigner } from '../../passkey/signers.js';
import { fromHex, toHex } from '../../support/hex.js';
import { ask } from './ask.js';

const [es256, rs256] = [p256Signer(CREDENTIAL_ID), rsaSigner()];
const state = { signCount: 7, userVerified: true, backupEligible: false, backedUp: false };

for (const signer of [es256, rs256]) {
  const { alg, cose: publicKey } = signer;
  const stored = { credentialId: CREDENTIAL_ID, publicKey, alg, aaguid: AAGUID, ...state };
  ask('/webauthn', { ...stored, attestationFormat: 'none' }, [
    'verifyRegistration',
    makeRegistration(signer),
    EXPECTED,
  ]);
  ask('/webauthn', { alg, publicKey: signer.publicKey }, ['parsePublicKey', signer.spki]);
}
ask('/webauthn', state, ['verifyAssertion', makeAssertion(rs256), EXPECTED]);

// r is 1, and s is n − 1.
const signature = fromHex(
  '3026020101022100ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632550',
);
const assertion = { ...makeAssertion(es256), signature };
const one = `0x${'1'.padStart(64, '0')}`;
const auth = {
  r: one,
  s: one,
  challengeIndex: 23,
  typeIndex: 1,
  authenticatorData: `0x${toHex(assertion.authenticatorData)}`,
  clientDataJSON: Buffer.from(assertion.clientDataJSON).toString(),
};
ask('/evm', auth, ['webAuthnAuth', assertion]);
