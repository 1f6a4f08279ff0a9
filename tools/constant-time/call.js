// Passes arguments and takes the result as wasm-bindgen's glue does.
import { bytesOf } from './samples.js';

/** @import { Argument } from './description.js' */

/**
 * Whatever runs a binary.
 * @typedef {object} Runner
 * @property {(name: string) => number} parametersOf
 * @property {(name: string, args: number[]) => number[]} call
 * @property {(address: number, bytes: Uint8Array, isSecret: boolean) => void} write
 * @property {() => Uint8Array} read
 */

/** An export that returns bytes writes their address and length to a slot of this size. */
const SLOT = 16;

/**
 * @param {Runner} runner
 * @param {string} name
 * @param {Argument[]} args
 * @returns {Uint8Array | boolean} bytes, or whether the call succeeded
 */
export function callWithBytes({ parametersOf, call, write, read }, name, args) {
  const numbers = args.flatMap((arg) => {
    if (typeof arg !== 'object') return Number(arg);
    const bytes = bytesOf(arg);
    const [address] = call('__wbindgen_malloc', [bytes.length, 1]);
    write(address, bytes, arg !== bytes);
    return [address, bytes.length];
  });
  if (parametersOf(name) === numbers.length) return call(name, numbers)[0] !== 0;
  const [slot] = call('__wbindgen_add_to_stack_pointer', [-SLOT]);
  call(name, [slot, ...numbers]);
  const [address, length] = new Uint32Array(read().slice(slot, slot + 8).buffer);
  call('__wbindgen_add_to_stack_pointer', [SLOT]);
  if (address === 0) return false;
  const bytes = read().slice(address, address + length);
  call('__wbindgen_free', [address, length, 1]);
  return bytes;
}

/**
 * A new instance on this process's own engine.
 * @param {WebAssembly.Module} compiled
 * @returns {Runner & { memory: WebAssembly.Memory, functions: Record<string, Function> }}
 */
export function instantiate(compiled) {
  const { exports } = new WebAssembly.Instance(compiled);
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const functions = /** @type {Record<string, Function>} */ (exports);
  const read = () => new Uint8Array(memory.buffer);
  return {
    memory,
    functions,
    parametersOf: (name) => functions[name].length,
    call: (name, args) => [functions[name](...args) ?? []].flat(),
    write: (address, bytes) => read().set(bytes, address),
    read,
  };
}
