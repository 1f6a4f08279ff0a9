import { secp256k1 } from '@noble/curves/secp256k1.js';
import { N, timesG } from '../../support/curve.js';
import { fromBigInt } from '../../support/hex.js';
import { ask, RAW } from './ask.js';
import { samples } from './samples.js';

function askMain({ scalar, key, message, aux, recovered, signature, peer, ...keys }) {
  const { publicKey, xOnly, bip340 } = keys;
  ask('', publicKey, ['getPublicKey', key]);
  ask('', signature, ['sign', message, key, RAW]);
  ask('', secp256k1.sign(message, key, { format: 'der' }), [
    'sign',
    message,
    key,
    { format: 'der' },
  ]);
  ask('', true, ['verify', signature, message, publicKey, RAW]);
  ask('', false, ['verify', signature, aux, publicKey, RAW]);
  ask('', publicKey, ['recoverPublicKey', recovered, message, RAW]);
  ask('', peer.multiply(scalar).toBytes(false), ['getSharedSecret', key, peer.toBytes(), false]);
  ask('', peer.add(timesG(scalar)).toBytes(), ['publicKeys.tweakAdd', peer.toBytes(), key]);
  ask('', bip340, ['schnorr.sign', message, key, aux]);
  ask('', true, ['schnorr.verify', bip340, message, xOnly]);
  ask('', false, ['schnorr.verify', bip340, aux, xOnly]);
}

samples.forEach(askMain);
ask('', { thrown: 'ERR_SECRET_KEY' }, ['getPublicKey', fromBigInt(N)]);
