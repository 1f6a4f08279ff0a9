/**
 * One of Node's own modules, reached in a way that bundlers neither see nor replace with a
 * polyfill. Undefined in other runtimes, some of which have a `getBuiltinModule` that throws.
 * @template {'crypto' | 'fs' | 'buffer' | 'os' | 'worker_threads'} Name
 * @param {Name} name
 */
export function nodeModule(name) {
  try {
    return globalThis.process?.getBuiltinModule?.(name);
  } catch {
    return undefined;
  }
}
