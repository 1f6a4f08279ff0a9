// What the commands in tools/ share.
import { createHash } from 'node:crypto';

/** @param {Uint8Array} bytes */
export const digestOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** @param {string} name of a shipped binary */
export const shippedPath = (name) => new URL(`../../js/generated/${name}.wasm`, import.meta.url);

/**
 * Exits 0 if `main` finds no fault, 1 if it finds one, and 2 if it throws.
 * @param {string} name
 * @param {() => Promise<boolean>} main
 */
export async function runCommand(name, main) {
  try {
    process.exitCode = (await main()) ? 0 : 1;
  } catch (error) {
    console.error(`${name}: ${/** @type {Error} */ (error).message}`);
    process.exitCode = 2;
  }
}
