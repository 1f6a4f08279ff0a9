// Decides, for each call, between the binary and noble's own code.

import { utils } from 'attested-secp256k1';

/** How the binary refuses an argument. noble then has the last word, in its own error. */
const REFUSALS = [
  'ERR_ARGUMENT',
  'ERR_SECRET_KEY',
  'ERR_PUBLIC_KEY',
  'ERR_SIGNATURE',
  'ERR_TOO_LARGE',
];

const PROBE = new Uint8Array(32);

let hasRun = false;

/**
 * Which code multiplies points: `'wasm'`, or `'noble'` where WebAssembly is missing or forbidden.
 * Throws if the binary fails its digest or a pin.
 * @returns {'wasm' | 'noble'}
 */
export function backend() {
  try {
    utils.isValidSecretKey(PROBE);
  } catch (error) {
    if (/** @type {{ unavailable?: boolean }} */ (error).unavailable) return 'noble';
    throw error;
  }
  hasRun = true;
  return 'wasm';
}

/**
 * @template Result
 * @param {() => Result | undefined} job calls the binary, or gives up with `undefined`
 * @returns {Result | undefined} undefined if noble must answer
 */
export function onBinary(job) {
  if (!hasRun && backend() === 'noble') return;
  try {
    const result = job();
    if (result !== undefined) return result;
  } catch (error) {
    if (!REFUSALS.includes(/** @type {{ code: string }} */ (error)?.code)) throw error;
  }
  // noble's verifiers turn every error into `false`, so a failed pin must throw before they run.
  backend();
}

/**
 * One of noble's functions, with a shortcut for the arguments that the binary takes.
 * @template {(...args: any[]) => unknown} General
 * @param {General} general
 * @param {(...args: any[]) => unknown} shortcut gives the same result, or `undefined`
 * @returns {General}
 */
export function withShortcut(general, shortcut) {
  return /** @type {General} */ (
    (...args) => onBinary(() => shortcut(...args)) ?? general(...args)
  );
}
