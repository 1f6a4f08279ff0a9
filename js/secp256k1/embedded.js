// secp256k1.wasm with its embedded copy: what every entry on it imports, but for `slim`.

import { base64 } from '../generated/secp256k1.base64.js';
import * as bare from './binary.js';

bare.binary.embed(base64);

// Declared here rather than re-exported, so that no bundler can route around this file.
export const digest = bare.digest;
export const init = bare.init;
export const wasm = bare.wasm;
