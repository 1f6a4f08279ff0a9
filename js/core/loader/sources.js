// Turns the options of `init` into a pin and into private bytes.

import { nodeModule } from '../builtins.js';
import { isBytes, lengthOf, readMessage, viewOf } from '../bytes.js';
import { codedError, kindOf, refuse } from '../errors.js';
import { requireOptions } from '../options.js';

/** @import { Bytes } from '../bytes.js' */

/**
 * Bytes, a `URL` or its text, or a `Response`. The last two are given by their shapes, so that
 * these types need neither the DOM's nor Node's.
 * @typedef {Uint8Array | ArrayBuffer | string | { href: string }
 *   | { arrayBuffer(): Promise<ArrayBuffer> }} WasmSource
 */

/**
 * @typedef {object} InitOptions
 * @property {WasmSource | PromiseLike<WasmSource>} [wasm] A copy that the application hosts.
 * @property {string} [sha256] The application's own pin, which the binary must match as well.
 */

/** @typedef {{ bytes: Bytes, status?: number }} Hosted */

/** Far above any of our binaries. */
const MAX_BINARY_BYTES = 16 * 1024 * 1024;

/**
 * @param {unknown} value
 * @returns {string} 64 lower-case hex digits
 */
function readPin(value) {
  const pin = typeof value === 'string' ? value.trim().toLowerCase() : '';
  if (/^[0-9a-f]{64}$/.test(pin)) return pin;
  const actual = typeof value === 'string' ? `${pin.length} other characters` : kindOf(value);
  return refuse('sha256', '64 hex digits', actual);
}

/**
 * @param {any} source
 * @returns {Hosted | undefined} a private copy, if `source` is bytes already
 */
function copyOf(source) {
  const view =
    kindOf(source) === 'ArrayBuffer'
      ? (viewOf(source) ?? refuse('wasm', 'readable', 'a detached ArrayBuffer'))
      : source;
  return isBytes(view) ? { bytes: readMessage(view, 'wasm', MAX_BINARY_BYTES) } : undefined;
}

/** @param {any} source */
const urlOf = (source) => (typeof source === 'string' ? source : source?.href);

/** @param {any} source */
function requireSource(source) {
  if (urlOf(source) || source?.arrayBuffer || source?.then) return;
  const actual = source === '' ? 'an empty string' : kindOf(source);
  refuse('wasm', 'bytes, a URL, a Response or a promise of one', actual);
}

/**
 * @param {unknown} cause
 * @returns {never}
 */
function unreachable(cause) {
  throw codedError('ERR_NOT_READY', `the hosted binary could not be read (${cause})`, { cause });
}

/**
 * @param {any} source a URL or a Response
 * @returns {Promise<{ body: unknown, status?: number }>}
 */
async function download(source) {
  const url = urlOf(source);
  // Node's fetch does not read files.
  const files = /^file:/.test(url) && nodeModule('fs');
  if (files) return { body: await files.promises.readFile(new URL(url)) };
  const response = url ? await fetch(url) : source;
  return { body: await response.arrayBuffer(), status: response.status };
}

/**
 * @param {unknown} promised
 * @returns {Promise<Hosted>}
 */
async function receive(promised) {
  const source = await Promise.resolve(promised).catch(unreachable);
  const copy = copyOf(source);
  if (copy) return copy;
  requireSource(source);
  const { body, status } = await download(source).catch(unreachable);
  return { ...(copyOf(body) ?? refuse("wasm's body", 'bytes', kindOf(body))), status };
}

/**
 * An option that is present but `undefined` is refused: an unset variable must not switch it off.
 * @param {unknown} options
 * @returns {{ pin?: string, bytes?: Hosted, arriving?: Promise<Hosted> }}
 */
export function readInitOptions(options = {}) {
  const { record, given } = requireOptions(options, ['wasm', 'sha256']);
  const pin = given.includes('sha256') ? readPin(record.sha256) : undefined;
  if (!given.includes('wasm')) return { pin, bytes: undefined, arriving: undefined };
  const { wasm } = record;
  const bytes = copyOf(wasm);
  if (!bytes) requireSource(wasm);
  return { pin, bytes, arriving: bytes ? undefined : receive(wasm) };
}

const PIN_LIKE = /^sha|pin|digest|hash|integrity|[0-9a-f]{32}/i;

/**
 * Whether options that were refused look like an attempt at a pin: one under its own name, under
 * another, or in place of the object. What cannot be read counts as one.
 * @param {any} options
 */
export function meantAsPin(options) {
  /** @param {unknown} value */
  const isLike = (value) =>
    typeof value === 'string' ? PIN_LIKE.test(value) : lengthOf(value) === 32;
  try {
    if (Object(options) !== options || isBytes(options)) return isLike(options);
    if (/^(Map|Promise|function)$/.test(kindOf(options)) || 'sha256' in options) return true;
    return Object.keys(options).some(
      (name) => name !== 'wasm' && [name, options[name]].some(isLike),
    );
  } catch {
    return true;
  }
}
