// One binary as the entries see it: calls that load it, check it and keep an instance ready.

import { fail } from '../errors.js';
import { createCaller } from './calls.js';
import { createModuleLoader } from './module.js';

/** @import { Calls, Glue, Instance } from './calls.js' */
/** @import { InitOptions } from './sources.js' */

/** The shared instance is replaced after a call with more input, to give its memory back. */
export const LARGE_INPUT_BYTES = 4 * 1024 * 1024;

/**
 * @template G
 * @typedef {object} Binary
 * @property {string} digest The binary's SHA-256, in hex: attested, and checked before it runs.
 * @property {(options?: InitOptions) => Promise<void>} init Checks and compiles the binary now,
 *   from a hosted copy or against a pin if one is given.
 * @property {Calls<G>} wasm Calls on the shared instance. It may be replaced after any of them, so
 *   state that must outlive one call belongs in a handle.
 * @property {() => Instance<G>} shared The shared instance of the moment.
 * @property {() => Instance<G>} spawn A further instance, which lasts until it is dropped or traps.
 * @property {() => object} load The WebAssembly.Module, a name that users' types may lack. Throws
 *   while the binary may not run.
 * @property {(base64: string) => void} embed Supplies the embedded copy.
 */

/**
 * Compiles nothing until the first call or `init`. Call it once for each binary.
 * @template {Glue} G
 * @param {{ name: string, digest: string, glue: G, base64?: string }} generated
 * @returns {Binary<G>}
 */
export function createBinary({ name, digest, glue, base64 }) {
  const loader = createModuleLoader(name, digest);
  const { load, embed } = loader;
  const { callsOn, adopt } = createCaller(glue, load);
  /** @type {Instance<G> | undefined} */
  let current;
  /** @type {WebAssembly.Instance[] | undefined} made by `init` if none can be made synchronously */
  let spares;

  /** @type {(cause: unknown, remedy: string) => never} */
  const cannotStart = (cause, remedy) =>
    fail('ERR_RUNTIME', `${name}.wasm could not be started (${cause}): ${remedy}`, { cause });

  /** @type {(module: WebAssembly.Module, maxInputBytes: number) => Instance<G>} */
  function start(module, maxInputBytes) {
    try {
      return adopt((spares?.pop() ?? new WebAssembly.Instance(module)).exports, maxInputBytes);
    } catch (cause) {
      return cannotStart(cause, 'await init() again');
    }
  }

  function shared(module = load()) {
    if (!current?.isLive) current = start(module, LARGE_INPUT_BYTES);
    return current;
  }

  /** @param {InitOptions} [options] */
  async function init(options) {
    const module = await loader.init(options);
    try {
      shared(module);
    } catch {
      spares = spares ?? [];
    }
    // One to share, and one for a table or to replace the first.
    while (spares && spares.length < (current?.isLive ? 1 : 2)) {
      const starting = WebAssembly.instantiate(module);
      spares.push(await starting.catch((cause) => cannotStart(cause, 'free some memory')));
    }
  }

  const spawn = () => start(load(), Infinity);

  if (base64 !== undefined) embed(base64);
  return { digest, init, wasm: callsOn(shared), shared, spawn, load, embed };
}
