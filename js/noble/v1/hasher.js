// Version 1's hashing to the curve. The annotations let a bundler drop what nobody imports.

import { secp256k1_hasher as noble } from 'noble-curves-v1/secp256k1';
import { hasherFor } from '../point.js';
import { points } from './point.js';

export const secp256k1_hasher = /* @__PURE__ */ hasherFor(noble, points);
export const hashToCurve = /* @__PURE__ */ (() => secp256k1_hasher.hashToCurve)();
export const encodeToCurve = /* @__PURE__ */ (() => secp256k1_hasher.encodeToCurve)();
