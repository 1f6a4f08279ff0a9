// node answer.js MAJOR MODULE [watched | missing]: prints the outcome of every case.

import { casesFor } from './cases.js';
import { hex } from './values.js';
import { watch } from './watch.js';

const [major, specifier, mode] = process.argv.slice(2);
if (mode === 'missing') delete globalThis.WebAssembly;
const report = mode === 'watched' ? await watch() : () => {};

const module = await import(specifier);
const { Point, onBinary, onNoble } = casesFor(module, Number(major));

/** A result as JSON. A point or signature of any class but the module's own comes out unequal. */
function plain(value) {
  if (value instanceof Uint8Array) return `${value.constructor.name} ${hex(value)}`;
  if (value instanceof Point) {
    return value.equals(Point.ZERO) ? 'infinity' : { point: plain(value.toAffine()) };
  }
  if (value instanceof module.secp256k1.Signature) {
    return { signature: plain([value.r, value.s, value.recovery ?? undefined]) };
  }
  if (typeof value !== 'object' || !value) return `${typeof value} ${value}`;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plain(member)]));
}

/** How a case fails on a version that lacks what it calls. */
const LACKING = /is not a function|'(trustedDealer|DKG|sign|verify|mapToCurve|defaults|hash)'/;

function outcomeOf([name, job]) {
  let result;
  try {
    result = job();
  } catch (error) {
    if (LACKING.test(error.message)) return [name, { isAbsent: true }];
    // An engine's own errors quote the source, which is not the same.
    const isNative = /^Cannot (read|use|destructure|mix|convert)/.test(error.message);
    return [name, { error: isNative ? 'TypeError' : `${error.name}: ${error.message}` }];
  }
  return [name, { value: plain(result) }];
}

const outcomes = onBinary.map(outcomeOf);
const work = await report();
outcomes.push(...onNoble.map(outcomeOf));
const rest = await report();
const backend = module.backend?.();
console.log(JSON.stringify({ outcomes: Object.fromEntries(outcomes), work, rest, backend }));
