// Every call into a binary goes through here. wasm-bindgen's glue talks to a single instance at a
// time, so each call first points the glue at its own.

import { codedError, fail } from '../errors.js';
import { randomBytes } from '../random.js';
import { secret, withSecrets } from '../secrets.js';

/** @import { Bytes } from '../bytes.js' */

/**
 * A binary that guards secrets has `blind`, and multiplies by none until that has been called.
 * @typedef {{ __wbg_set_wasm(exports: any): void, __forget_views(): void,
 *   blind?(seed: Uint8Array): void }} Glue
 */

/**
 * The binary's exports, as JavaScript functions. Their arguments must be private copies.
 * @template G
 * @typedef {{ [Name in keyof G]: G[Name] extends (...args: infer Args) => infer Result
 *   ? (...args: Args) => Result extends Uint8Array ? Bytes : Result : never }} Calls
 */

/**
 * @template G
 * @typedef {object} Instance
 * @property {Calls<G>} wasm
 * @property {boolean} isLive false once it has trapped or been dropped, after which calls throw
 * @property {() => void} drop lets go of its memory
 * @property {any} exports
 * @property {boolean} needsSeed
 * @property {number} maxInputBytes it is dropped after a call with more, as memory never shrinks
 */

/** @param {unknown[]} args */
function totalBytes(args) {
  let total = 0;
  for (const arg of args) if (typeof arg === 'object') total += /** @type {Bytes} */ (arg).length;
  return total;
}

/**
 * Deterministic signing must work without randomness, so the binary is then told that there is
 * none. The next call asks again, because workerd withholds it only during start-up.
 * @param {Glue} glue
 * @returns {boolean} whether there was randomness
 */
const seed = (glue) =>
  withSecrets(() => {
    let bytes = new Uint8Array(0);
    try {
      bytes = secret(randomBytes(32));
    } catch {
      // As above.
    }
    glue.blind?.(bytes);
    return bytes.length > 0;
  });

/**
 * @template {Glue} G
 * @param {G} glue
 * @param {() => unknown} load throws while the binary may not run
 */
export function createCaller(glue, load) {
  /** @type {any} the exports of the instance that the glue talks to */
  let attached;

  /** @param {any} exports */
  function attach(exports) {
    // A view that the glue kept would be of the wrong memory, and would keep that memory alive.
    glue.__forget_views();
    glue.__wbg_set_wasm(exports);
    attached = exports;
  }

  /**
   * @param {() => Instance<G>} choose
   * @param {string} name
   * @param {Function} call
   * @returns {(...args: unknown[]) => unknown}
   */
  const guarded =
    (choose, name, call) =>
    (...args) => {
      const instance = choose();
      const { exports } = instance;
      if (!instance.isLive) fail('ERR_FREED', `${name} was called on a dropped instance`);
      try {
        if (attached !== exports) attach(exports);
        if (instance.needsSeed) instance.needsSeed = !seed(glue);
        const result = call(...args);
        if (totalBytes(args) > instance.maxInputBytes) {
          new Uint8Array(exports.memory.buffer).fill(0);
          instance.drop();
        }
        return result;
      } catch (cause) {
        // A call that was cut short has wiped nothing and has not restored its stack. If the
        // JavaScript stack is full, none of our functions can be called, so the wipe is written
        // out: it needs less room than the copying in did.
        instance.isLive = false;
        let error = /** @type {any} */ (cause);
        try {
          new Uint8Array(exports.memory.buffer).fill(0);
          instance.drop();
          const message = `${name} was cut short, probably for lack of memory or stack (${cause})`;
          error = codedError('ERR_RUNTIME', message, { cause });
        } catch {
          error.code = 'ERR_RUNTIME';
        }
        throw error;
      }
    };

  /** @param {() => Instance<G>} choose gives each call its instance, or throws as `load` does */
  function callsOn(choose) {
    /** @type {any} */
    const calls = {};
    for (const [name, call] of Object.entries(glue)) {
      if (!name.startsWith('__')) calls[name] = guarded(choose, name, call);
    }
    return /** @type {Calls<G>} */ (calls);
  }

  /**
   * @param {any} exports of a new instance
   * @param {number} maxInputBytes
   */
  function adopt(exports, maxInputBytes) {
    /** @type {Instance<G>} */
    const instance = {
      exports,
      maxInputBytes,
      isLive: true,
      needsSeed: 'blind' in glue,
      wasm: callsOn(() => (load(), instance)),
      drop() {
        instance.isLive = false;
        instance.exports = undefined;
        attach(undefined);
      },
    };
    return instance;
  }

  return { callsOn, adopt };
}
