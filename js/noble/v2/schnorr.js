// Version 2's `schnorr` object.

import * as binary from 'attested-secp256k1';
import { schnorr as noble } from 'noble-curves-v2/secp256k1.js';
import { withShortcut } from '../backend.js';
import * as shared from '../shortcuts.js';
import { Point, points } from './point.js';

function createSchnorr() {
  const getPublicKey = withShortcut(noble.getPublicKey, binary.schnorr.getPublicKey);
  const randomSecretKey = withShortcut(noble.utils.randomSecretKey, shared.randomSecretKey);
  return Object.freeze({
    ...noble,
    keygen: shared.keygenFrom(randomSecretKey, getPublicKey),
    getPublicKey,
    sign: withShortcut(noble.sign, binary.schnorr.sign),
    verify: withShortcut(noble.verify, shared.schnorrVerify),
    Point,
    utils: Object.freeze({
      ...noble.utils,
      randomSecretKey,
      lift_x: withShortcut((x) => points.adopt(noble.utils.lift_x(x)), points.liftX),
    }),
  });
}

export const schnorr = /* @__PURE__ */ createSchnorr();
