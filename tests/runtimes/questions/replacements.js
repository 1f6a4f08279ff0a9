import { secp256k1 } from '@noble/curves/secp256k1.js';
import addon from 'secp256k1';
import * as tiny from 'tiny-secp256k1';
import { N } from '../../support/curve.js';
import { fromBigInt } from '../../support/hex.js';
import { ALIAS, ask, RAW } from './ask.js';
import { samples } from './samples.js';

function askReplacements({ key, message, aux, recovered, signature, publicKey, xOnly, peer }) {
  const like = (original, subpath, name, ...args) => {
    const expected = original[name](...args);
    for (const entry of [subpath, ALIAS]) ask(entry, expected, [name, ...args]);
  };
  like(addon, '/compat/secp256k1', 'ecdsaSign', message, key);
  like(addon, '/compat/secp256k1', 'ecdsaRecover', signature, recovered[0], message);
  like(addon, '/compat/secp256k1', 'signatureImport', addon.signatureExport(signature));
  like(addon, '/compat/secp256k1', 'ecdh', peer.toBytes(), key);
  like(tiny, '/compat/tiny-secp256k1', 'signSchnorr', message, key, aux);
  like(tiny, '/compat/tiny-secp256k1', 'xOnlyPointAddTweak', xOnly, aux);
  like(tiny, '/compat/tiny-secp256k1', 'verify', message, publicKey, signature);
  ask('/nostr', xOnly, ['getPublicKey', key]);
  ask('/ox', secp256k1.getPublicKey(key, false), ['getPublicKey', key]);
  ask('/ethereumjs', signature, ['ecsign', message, key, RAW]);
  const [v, r, s] = [37n + BigInt(recovered[0]), signature.slice(0, 32), signature.slice(32)];
  ask('/ethereumjs', secp256k1.getPublicKey(key, false).slice(1), [
    'ecrecover',
    message,
    v,
    r,
    s,
    1n,
  ]);
  ask('/slim', publicKey, ['getPublicKey', key]);
}

samples.slice(-3).forEach(askReplacements);
ask(ALIAS, { thrown: 'Expected Private' }, ['pointFromScalar', fromBigInt(N)]);
