// What the descriptions share: crate/src/bindings/secrets.rs is in every binary that guards secrets.
import { bindingsConstant } from './source.js';

/** @import { Call, Row, Sample, State } from './description.js' */

/** @type {Row} */
export const BLIND = {
  reveals: [],
  valid: [({ bytes }) => [bytes(32)], ({ bytes }) => [bytes(64)]],
  refused: [],
  // A seed and a scalar of 32 bytes, and three field elements of 40.
  keeps: 2 * 32 + 3 * 40,
};

/**
 * With no randomness, with a new seed, blinded, about to build the comb's table, and with it. Each
 * multiplies in its own way.
 * @param {Sample} sample
 * @param {Call} multiply any call that multiplies the generator
 * @returns {State[]}
 */
export const blindingStates = ({ bytes }, multiply) => [
  { calls: [['blind', [new Uint8Array(0)]]], isRare: true },
  { calls: [['blind', [bytes(32)]]], isRare: true },
  { calls: [multiply] },
  { calls: Array(bindingsConstant('CALLS_WITHOUT_TABLE') - 1).fill(multiply), isRare: true },
  { calls: [multiply] },
];
