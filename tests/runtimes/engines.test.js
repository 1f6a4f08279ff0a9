import { createRequire } from 'node:module';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { installApplication, PASSED, programFor, specifiers } from './application.js';
import { engines, inWorkerd } from './engines.js';
import { questions } from './questions.js';

const { compatibilityDate: NEWEST_DATE } = createRequire(import.meta.url)('workerd');

const misleading = { ...questions[0], expected: '"something else"' };

const files = {
  'misled.mjs': programFor([misleading]),
  'first-call.mjs': `
    import { getPublicKey } from 'attested-secp256k1';
    export default () => {
      try {
        return getPublicKey(new Uint8Array(32).fill(1));
      } catch ({ code, message }) {
        return { code, message };
      }
    };`,
  'count-draws.mjs': `
    const draw = crypto.getRandomValues.bind(crypto);
    export const draws = { asked: 0, given: 0 };
    crypto.getRandomValues = (bytes) => (draws.asked++, draw(bytes), draws.given++, bytes);`,
  'blinding.mjs': `
    import { draws } from './count-draws.mjs';
    import firstCall from './first-call.mjs';
    const atStart = { ...draws };
    export default () => [atStart, ...[1, 2].map(() => (firstCall(), { ...draws }))];`,
};

let file;
beforeAll(async () => {
  const folder = await installApplication(files);
  file = (name) => join(folder, `${name}.mjs`);
});

test('the program calls every entry, and notices a wrong answer', async () => {
  expect(new Set(questions.map(({ entry }) => entry))).toEqual(new Set(specifiers));
  const { wrong } = await engines['this Node'](file('misled'));
  expect(wrong).toEqual(Array(2).fill({ ...misleading, actual: questions[0].expected }));
});

test.each(Object.keys(engines))('every answer is right in %s', async (name) => {
  // JavaScriptCore's shell has no source of randomness.
  const freshKeySigns = name === 'JavaScriptCore' ? { thrown: 'ERR_RUNTIME' } : true;
  expect(await engines[name](file('program'))).toEqual({ ...PASSED, freshKeySigns });
});

describe('Cloudflare Workers', () => {
  test.each([
    ['2025-06-01', []],
    ['2025-06-01', ['nodejs_compat']],
    [NEWEST_DATE, []],
  ])('every answer is right in a handler, at date %s with flags %j', async (date, flags) => {
    expect(await inWorkerd(file('program'), date, flags)).toEqual(PASSED);
  });

  test('randomness is drawn on first use, not at start-up', async () => {
    expect(await inWorkerd(file('blinding'), '2025-06-01')).toEqual(
      // One draw tries the source, and one is the seed.
      [0, 2, 2].map((count) => ({ asked: count, given: count })),
    );
  });
});
