import { nodeModule } from './builtins.js';
import { fail } from './errors.js';

/** @import { Bytes } from './bytes.js' */

/** @type {typeof import('node:crypto') | undefined} */
let node;
/** @type {unknown} the `getRandomValues` that was seen to write */
let working;

/** @param {Bytes} bytes */
function fill(bytes) {
  // The digest check has loaded node:crypto already; Node's global `crypto` is a further load.
  node = node ?? nodeModule('crypto');
  if (node) return node.randomFillSync(bytes);
  const { crypto } = globalThis;
  if (crypto.getRandomValues !== working) {
    // A stand-in that leaves its argument as it is would make every new key 1.
    const probe = new Uint32Array(4);
    crypto.getRandomValues(probe);
    if (!probe.some(Boolean)) throw new Error('it wrote nothing');
    working = crypto.getRandomValues;
  }
  return crypto.getRandomValues(bytes);
}

/**
 * Fresh bytes from the system. Nothing is pooled, so no future key waits in memory.
 * @param {number} length at most 65,536
 * @returns {Bytes}
 */
export function randomBytes(length) {
  const bytes = new Uint8Array(length);
  try {
    fill(bytes);
  } catch (cause) {
    fail('ERR_RUNTIME', 'no secure randomness: crypto.getRandomValues is missing or refused', {
      cause,
    });
  }
  return bytes;
}
