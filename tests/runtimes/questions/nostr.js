import { schnorr } from '@noble/curves/secp256k1.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { fromText, toHex } from '../../support/hex.js';
import { ask } from './ask.js';
import { samples } from './samples.js';

const valid = samples.slice(0, 12).map((_, index) => index % 5 !== 3);
const events = valid.map((isValid, index) => {
  const { key, xOnly, aux } = samples[index];
  const [pubkey, draft] = [toHex(xOnly), { created_at: index, kind: 1, tags: [], content: 'é€𝄞' }];
  const id = sha256(fromText(JSON.stringify([0, pubkey, ...Object.values(draft)])));
  return {
    ...draft,
    pubkey,
    id: toHex(id),
    sig: toHex(schnorr.sign(isValid ? id : aux, key, aux)),
  };
});

ask('/nostr/batch', valid, ['verifyEvents', events]);
events.slice(2, 4).forEach((event, nth) => ask('/nostr', valid[2 + nth], ['isValidEvent', event]));
