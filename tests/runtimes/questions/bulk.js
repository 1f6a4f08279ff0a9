import { Point, timesG } from '../../support/curve.js';
import { concat, toBigInt } from '../../support/hex.js';
import { ask, RAW } from './ask.js';
import { samples } from './samples.js';

const valid = samples.map((_, index) => index % 7 !== 3);
const items = (signature, publicKey) =>
  samples.map((sample, index) => ({
    signature: sample[signature],
    message: valid[index] ? sample.message : sample.aux,
    publicKey: sample[publicKey],
  }));
const column = (name) => samples.map((sample) => sample[name]);
const signed = samples.map(({ recovered, message }) => ({ signature: recovered, message }));
const points = column('peer').map((point) => point.toBytes());
const sum = samples.reduce((total, s) => total.add(s.peer.multiply(s.scalar)), Point.ZERO);
const { key, message, signature, publicKey } = samples.at(-1);
const sequence = [0n, 1n, 2n].map((step) => timesG(toBigInt(key) + step).toBytes());
const table = ['createTable', { window: 6 }];

ask('/batch', valid, ['verifyMany', items('signature', 'publicKey'), RAW]);
ask('/batch', valid, ['schnorrVerifyMany', items('bip340', 'xOnly')]);
ask('/batch', column('publicKey'), ['recoverMany', signed, RAW]);
ask('/batch', sum.toBytes(), ['multiScalarMul', column('key'), points]);
ask('/batch', true, ['prepare', publicKey], ['verify', signature, message, RAW]);
ask('/vartime', concat(...sequence), table, ['sequenceVartime', key, 3]);
ask('/vartime', concat(...column('publicKey')), table, [
  'getPublicKeysVartime',
  concat(...column('key')),
]);
