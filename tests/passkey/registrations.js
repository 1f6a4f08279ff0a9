// What an authenticator sends at registration, with whatever it is told to put in.

import { encode } from 'cborg';
import { concat, fromBigInt, fromText } from '../support/hex.js';
import { CLIENT_DATA, EXPECTED, FLAGS, sha256 } from './assertions.js';

export const AAGUID = sha256('a model').slice(0, 16);
export const CREDENTIAL_ID = sha256('a credential');
export const EXTENSIONS = encode({ credProtect: 2 });

/** Valid under `EXPECTED`, but for the changes. */
export function makeRegistration(signer, changes = {}) {
  const {
    clientData = {},
    rpId = EXPECTED.rpId,
    flags = FLAGS.UP | FLAGS.UV | FLAGS.AT,
    id = CREDENTIAL_ID,
    key = signer.cose,
    tail = concat(AAGUID, fromBigInt(BigInt(id.length), 2), id, key),
    members = {},
    wrap = encode,
  } = changes;
  const authData = concat(sha256(rpId), [flags, 0, 0, 0, 7], tail);
  const client = { ...CLIENT_DATA, type: 'webauthn.create', ...clientData };
  return {
    clientDataJSON: fromText(JSON.stringify(client)),
    attestationObject: new Uint8Array(wrap({ fmt: 'none', attStmt: {}, authData, ...members })),
  };
}
