// node others.js MAJOR FOLDER: prints keys and signatures on the other curves of that package.

import { isDeepStrictEqual } from 'node:util';
import { hex, sample } from './values.js';

const [major, folder] = process.argv.slice(2);
const load = (name) => import(`${folder}/${name}.js`);
const [key, message] = [sample('key').fill(1, 0, 1), sample('message')];

const signed = (curve, secretKey) => {
  const signature = curve.sign(message, secretKey);
  return [curve.getPublicKey(secretKey), signature.toCompactRawBytes?.() ?? signature].map(hex);
};

const results = {};
for (const [name, length] of Object.entries({ p256: 32, p384: 48, p521: 66 })) {
  results[name] = signed(
    (await load(major === '1' ? name : 'nist'))[name],
    sample(name, length).fill(0, 0, 1),
  );
}
const { ed25519, x25519 } = await load('ed25519');
results.ed25519 = signed(ed25519, key);
results.x25519 = hex(x25519.getSharedSecret(key, x25519.getPublicKey(message)));
results.ed448 = signed((await load('ed448')).ed448, sample('key', 57));
const { bls12_381: bls } = await load('bls12-381');
const { longSignatures: long } = bls;
results.bls =
  major === '1'
    ? signed(bls, key)
    : [long.getPublicKey(key), long.sign(long.hash(message), key)].map((point) => point.toHex());
if (major === '1') {
  const { bn254, bn254_weierstrass: plain = bn254 } = await load('bn254');
  const curves = [bls.G1, bls.G2, plain, (await load('pasta')).vesta, (await load('p384')).p384];
  results.py = curves.map(({ ProjectivePoint: { BASE } }) => isDeepStrictEqual(BASE.py, BASE.y));
}
console.log(JSON.stringify(results));
