// Version 1's `schnorr` object.

import * as binary from 'attested-secp256k1';
import { schnorr as noble } from 'noble-curves-v1/secp256k1';
import { withShortcut } from '../backend.js';
import { keygenFrom, schnorrVerify } from '../shortcuts.js';
import { decode, withDecoded, withKey } from './arguments.js';
import { Point, points } from './point.js';

function createSchnorr() {
  const getPublicKey = withShortcut(noble.getPublicKey, (secretKey) =>
    withKey(secretKey, binary.schnorr.getPublicKey),
  );
  const randomSecretKey = withShortcut(noble.utils.randomSecretKey, binary.utils.randomSecretKey);
  return {
    ...noble,
    keygen: keygenFrom(randomSecretKey, getPublicKey),
    getPublicKey,
    sign: withShortcut(noble.sign, (message, secretKey, auxRand) =>
      withKey(secretKey, (key) =>
        withDecoded(auxRand, (aux) => binary.schnorr.sign(decode(message), key, aux)),
      ),
    ),
    verify: withShortcut(noble.verify, (signature, message, publicKey) =>
      schnorrVerify(decode(signature), decode(message), decode(publicKey)),
    ),
    Point,
    utils: {
      ...noble.utils,
      randomSecretKey,
      randomPrivateKey: randomSecretKey,
      lift_x: withShortcut((x) => points.adopt(noble.utils.lift_x(x)), points.liftX),
    },
  };
}

export const schnorr = /* @__PURE__ */ createSchnorr();
