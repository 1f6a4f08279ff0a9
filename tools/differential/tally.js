// Counts the cases, and stops at the first on which the two sides differ.
import { toHex } from '../support/hex.js';

/** @import { Source } from './source.js' */

/** @typedef {Uint8Array | boolean | null | undefined} Result */
/** @typedef {Uint8Array | number | boolean} Input */
/** @typedef {(name: string, inputs: Input[], ours: Result, theirs: Result) => void} Compare */

/**
 * Makes one round of a family's cases at each call.
 * @typedef {(source: Source, compare: Compare) => () => void} Family
 */

export class Difference extends Error {}

/** @param {Input | Result} value */
const show = (value) => (value instanceof Uint8Array ? toHex(value) : String(value));

/** @type {(ours: Result, theirs: Result) => boolean} */
function agree(ours, theirs) {
  if (typeof ours !== 'object' || typeof theirs !== 'object' || !ours || !theirs) {
    return (ours || false) === (theirs || false);
  }
  let at = 0;
  while (at < ours.length && ours[at] === theirs[at]) at++;
  return at === ours.length && at === theirs.length;
}

export function createTally() {
  const tally = {
    cases: 0,
    /** @type {Record<string, { cases: number, refused: number }>} */
    operations: {},
    /** @type {Compare} */
    compare(name, inputs, ours, theirs) {
      if (!agree(ours, theirs)) {
        const call = `${name}(${inputs.map(show).join(', ')})`;
        throw new Difference(`${call} gives ${show(ours)}, where the peer gives ${show(theirs)}`);
      }
      const counts = (tally.operations[name] ??= { cases: 0, refused: 0 });
      counts.cases++;
      if (!theirs) counts.refused++;
      tally.cases++;
    },
  };
  return tally;
}

/**
 * Collects single cases whose answers are known, and hands them over in batches of every size.
 * @template Item
 * @param {Source} source
 * @param {(items: Item[]) => void} check
 * @returns {(item: Item) => void}
 */
export function batching(source, check) {
  /** @type {Item[]} */
  let items = [];
  let size = 48;
  return (item) => {
    if (items.push(item) < size) return;
    check(items);
    [items, size] = [[], 1 + source.below(source.flag() ? 64 : 1200)];
  };
}
