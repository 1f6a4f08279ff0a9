// Decides whether a binary may run: where its bytes come from, the pin, and past failures. The only
// place that compiles WebAssembly, and it compiles only the private copy that it has just hashed.

import { codedError, fail } from '../errors.js';
import { decodeBase64 } from './base64.js';
import { compileError, isWorkerd, requireDigest } from './diagnosis.js';
import { meantAsPin, readInitOptions } from './sources.js';

/** @import { Bytes } from '../bytes.js' */
/** @import { Hosted, InitOptions } from './sources.js' */

/**
 * @param {string} name
 * @param {string} digest
 */
export function createModuleLoader(name, digest) {
  /** @type {string | undefined} */
  let embedded;
  /** @type {Bytes | undefined} bytes that have the digest */
  let checked;
  /** @type {WebAssembly.Module | undefined} */
  let compiled;
  /**
   * Kept while the engine is the same, since a page's policy reports each new attempt.
   * @type {{ engine: unknown, error: Error } | undefined}
   */
  let refusal;
  /**
   * Each stands until an `init` that began after it supplies the same option, and that holds.
   * @type {{ wasm: unknown, sha256: unknown }}
   */
  const failures = { wasm: undefined, sha256: undefined };
  let downloads = 0;
  /** @type {(() => void)[]} each `init` that waits for another's download */
  const waiting = [];

  /**
   * @param {Hosted} source
   * @param {string} adjective
   */
  function accept({ bytes, status = 200 }, adjective) {
    const origin = `the ${adjective} ${name}.wasm${status === 200 ? '' : ` (HTTP ${status})`}`;
    try {
      requireDigest(bytes, digest, origin);
    } catch (error) {
      if (/** @type {any} */ (error).code === 'ERR_INTEGRITY') failures.wasm = error;
      throw error;
    }
    return (checked = bytes);
  }

  function acceptEmbedded() {
    if (downloads > 0) fail('ERR_NOT_READY', `${name}.wasm is still loading: await init()`);
    if (embedded === undefined) {
      fail('ERR_NOT_READY', `this entry embeds no ${name}.wasm: await init({ wasm }) first`);
    }
    return accept({ bytes: decodeBase64(embedded), status: 200 }, 'embedded');
  }

  function compile() {
    const bytes = checked ?? acceptEmbedded();
    const engine = globalThis.WebAssembly?.Module;
    if (refusal && refusal.engine === engine) throw refusal.error;
    try {
      return (compiled = new WebAssembly.Module(bytes));
    } catch (cause) {
      const error = compileError(cause);
      if (error.unavailable) refusal = { engine, error };
      throw error;
    }
  }

  /** @returns {WebAssembly.Module} the checked module, loaded from the embedded copy if need be */
  function load() {
    const failure = failures.sha256 ?? failures.wasm;
    if (failure) throw failure;
    return compiled ?? compile();
  }

  /** @param {string} base64 the copy to use when the application hosts none */
  function embed(base64) {
    embedded = base64;
    try {
      if (isWorkerd()) load();
    } catch {
      // An import must not throw. The first call meets the same error, and reports it.
    }
  }

  /** @param {unknown} options */
  function readAndPin(options) {
    let read;
    try {
      read = readInitOptions(options);
    } catch (cause) {
      if (meantAsPin(options)) {
        const message = `init refused a pin for ${name}.wasm: give a right one as init({ sha256 })`;
        failures.sha256 = codedError('ERR_INTEGRITY', message, { cause, actual: digest });
      }
      throw cause;
    }
    const { pin, arriving } = read;
    if (!pin || pin === digest) return read;
    // Nothing will await the download, and its failure must not go unhandled.
    arriving?.catch(() => {});
    const message = `this package's ${name}.wasm has SHA-256 ${digest}, but the pin is ${pin}`;
    throw (failures.sha256 = codedError('ERR_INTEGRITY', message, {
      expected: pin,
      actual: digest,
    }));
  }

  /**
   * Runs without a pause unless it has bytes to wait for, so a pin holds even if nobody awaits it.
   * @param {InitOptions} [options]
   * @returns {Promise<WebAssembly.Module>}
   */
  async function init(options) {
    const before = { ...failures };
    let read;
    try {
      read = readAndPin(options);
      if (read.bytes) accept(read.bytes, 'hosted');
      if (read.arriving) {
        downloads++;
        accept(await read.arriving, 'hosted');
      }
    } finally {
      if (read?.arriving) downloads--;
      for (const wake of waiting.splice(0)) wake();
    }
    const isRetried = { sha256: read.pin, wasm: read.bytes ?? read.arriving };
    /** @param {'sha256' | 'wasm'} option */
    const standing = (option) =>
      isRetried[option] && failures[option] === before[option] ? undefined : failures[option];
    for (;;) {
      const failure = standing('sha256') ?? standing('wasm');
      if (failure) throw failure;
      if (checked || downloads === 0) break;
      await new Promise((wake) => waiting.push(() => wake(undefined)));
    }

    const bytes = checked ?? acceptEmbedded();
    failures.wasm = failures.sha256 = refusal = undefined;
    try {
      return load();
    } catch (error) {
      try {
        // Chrome before 115 compiles no more than 4 KB synchronously on its main thread.
        return (compiled = await WebAssembly.compile(bytes));
      } catch {
        throw error;
      }
    }
  }

  return { load, embed, init };
}
