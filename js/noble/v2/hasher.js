// Version 2's hashing to the curve. The annotation lets a bundler drop it if nobody imports it.

import { secp256k1_hasher as noble } from 'noble-curves-v2/secp256k1.js';
import { hasherFor } from '../point.js';
import { Point, points } from './point.js';

export const secp256k1_hasher = /* @__PURE__ */ (() =>
  Object.freeze({
    ...hasherFor(noble, points),
    Point,
    get defaults() {
      return noble.defaults;
    },
  }))();
