// node use.js MODE LIBRARY...: prints each library's results. The mode `watched` adds who did the
// work, and `missing` takes WebAssembly away.

import { LIBRARIES, oxOnOtherCurves } from './libraries.js';
import { hex } from './values.js';

const [mode, ...chosen] = process.argv.slice(2);
// Node's own HTTP client needs WebAssembly as soon as it is loaded.
if (mode === 'missing') await import('node:http').then(() => delete globalThis.WebAssembly);
const report = mode === 'watched' ? await (await import('./watch.js')).watch() : () => {};

const [results, work] = [{}, {}];
for (const name of chosen) {
  results[name] = await { ...LIBRARIES, oxOnOtherCurves }[name]();
  work[name] = await report();
}

function plain(name, value) {
  if (this[name] instanceof Uint8Array) return hex(this[name]);
  return typeof value === 'bigint' ? String(value) : value;
}
console.log(JSON.stringify({ results, work }, plain));
