// Arguments that are not bytes: flags, choices, lists and option objects.

import { fail, kindOf, refuse } from './errors.js';

/**
 * @param {unknown} value
 * @param {string} name
 * @returns {boolean}
 */
export function readFlag(value, name) {
  return typeof value === 'boolean' ? value : refuse(name, 'true or false', kindOf(value));
}

/**
 * @template {string} Choice
 * @param {readonly Choice[]} choices
 * @returns {(value: unknown, name: string) => Choice}
 */
export function choiceReader(choices) {
  return (value, name) => {
    const choice = /** @type {Choice} */ (value);
    if (choices.includes(choice)) return choice;
    // Only a short word is repeated: a longer string may be a key in the wrong place.
    const isWord = typeof value === 'string' && value.length <= 12;
    return refuse(name, `'${choices.join("' or '")}'`, isWord ? `'${value}'` : kindOf(value));
  };
}

/**
 * Reads the length and each element once.
 * @template Item
 * @param {unknown} value
 * @param {string} name
 * @param {number} limit
 * @param {(item: unknown, name: string) => Item} readItem gets the name `name[index]`
 * @returns {Item[]}
 */
export function readList(value, name, limit, readItem) {
  if (kindOf(value) !== 'Array' || !Array.isArray(value)) refuse(name, 'an array', kindOf(value));
  const { length } = value;
  if (length > limit) {
    fail('ERR_TOO_LARGE', `${name} must have at most ${limit} items, got ${length}`);
  }
  const items = [];
  for (let index = 0; index < length; index++) {
    items.push(readItem(value[index], `${name}[${index}]`));
  }
  return items;
}

/** Only a proxy, whose chain may have no end, comes near this. */
const MAX_PROTOTYPES = 32;

/**
 * Object.prototype, of any realm, or the end of the chain.
 * @param {object | null} prototype
 */
const isRoot = (prototype) =>
  !prototype ||
  prototype === Object.prototype ||
  (!Object.getPrototypeOf(prototype) && 'isPrototypeOf' in prototype);

/**
 * A class may keep options in getters. Its methods are left out, and so is Object.prototype, so
 * that polluting it sets no option.
 * @param {object} object
 * @returns {string[]}
 */
function inheritedNames(object) {
  const names = [];
  let holder = object;
  for (let depth = 0; !isRoot((holder = Object.getPrototypeOf(holder))); depth++) {
    if (depth === MAX_PROTOTYPES) refuse('options', 'an object', 'an endless chain of prototypes');
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (typeof value !== 'function') names.push(name);
    }
  }
  return names;
}

/**
 * @param {unknown} options refused unless it is an object with no other names than `names`
 * @param {readonly string[]} names
 * @returns {{ record: Record<string, unknown>, given: string[] }} `options`, and which names it has
 */
export function requireOptions(options, names) {
  const kind = kindOf(options);
  if (kind !== 'Object' && kind !== 'Module') refuse('options', 'an object', kind);
  const record = /** @type {Record<string, unknown>} */ (options);
  const inherited = inheritedNames(record);
  for (const name of Object.keys(record).concat(inherited)) {
    if (!names.includes(name)) {
      const shown = name.length <= 30 ? ` '${name}'` : '';
      const known = names.length > 0 ? `the options are ${names.join(', ')}` : 'there are none';
      fail('ERR_ARGUMENT', `unknown option${shown}: ${known}`);
    }
  }
  const own = Object.getOwnPropertyNames(record);
  return { record, given: names.filter((name) => own.includes(name) || inherited.includes(name)) };
}

/**
 * Makes the reader of one entry's options. It reads each once and returns the checked values;
 * those that are absent or `undefined` are left out, for the caller's defaults to fill.
 * @template {Record<string, (value: unknown, name: string) => unknown>} Readers
 * @param {Readers} readers one for each option that any function of the entry knows
 * @returns {(options: unknown) => { [Name in keyof Readers]?: ReturnType<Readers[Name]> }}
 */
export function optionsReader(readers) {
  const names = Object.keys(readers);
  // With nothing to inherit, a polluted Object.prototype cannot stand in for a default.
  const inheritNothing = Object.freeze(Object.create(null));
  return (options) => {
    if (options === undefined) return inheritNothing;
    const { record, given } = requireOptions(options, names);
    const values = Object.create(inheritNothing);
    for (const name of given) {
      const value = record[name];
      if (value !== undefined) values[name] = readers[name](value, name);
    }
    return values;
  };
}
