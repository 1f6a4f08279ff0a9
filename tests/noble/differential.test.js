// Our two packages beside each real version that the libraries use.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { root } from '../support/packed.js';
import { DIFFERENCES, VERSIONS } from './differences.js';
import { outputOf, realVersions, unpackedProject } from './project.js';

const project = await unpackedProject();
const answer = (...args) => outputOf(project, 'programs/answer.js', ...args);

const watched = {};
for (const major of ['1', '2']) {
  watched[major] = await answer(
    major,
    `attested-secp256k1-noble-v${major}/secp256k1.js`,
    'watched',
  );
}

describe.each(['1', '2'])('version %s', (major) => {
  const { outcomes, work, rest, backend } = watched[major];

  test('the cases are both valid and malformed', () => {
    const count = (kind) => Object.values(outcomes).filter((outcome) => kind in outcome).length;
    expect(Math.min(count('value'), count('error'))).toBeGreaterThan(500);
    expect(outcomes['verify, argument 1: bytes']).toEqual({ value: 'boolean true' });
  });

  test('the binary does every multiplication', () => {
    expect(backend).toBe('wasm');
    expect(work.doublings).toBe(0);
    expect(rest.doublings).toBeGreaterThan(0);
    const operations = /^(ecdsa|schnorr)_(sign|verify|recover)|^public_key_(create|tweak_mul)/;
    expect(Object.keys(work.calls).filter((name) => operations.test(name)).length).toBe(7);
  });

  test("without WebAssembly, every result and error is the same, but for a product's z", async () => {
    const fallback = await answer(
      major,
      `attested-secp256k1-noble-v${major}/secp256k1.js`,
      'missing',
    );
    expect(fallback.backend).toBe('noble');
    expect(fallback.outcomes).toEqual({
      ...outcomes,
      'the z of a product': { value: 'boolean false' },
    });
  });

  test.each(VERSIONS[major])('it differs from %s only as the guide says', async (version) => {
    const real = (await answer(major, join(realVersions[version], 'secp256k1.js'))).outcomes;
    // Only the version that we build on has the same error texts, and all the same functions.
    const isBase = version === VERSIONS[major].at(-1);
    const agree = (ours, theirs) =>
      isDeepStrictEqual(ours, theirs) ||
      (!isBase && (theirs.isAbsent || (ours.error && theirs.error)));
    const unequal = Object.keys(outcomes).filter((name) => !agree(outcomes[name], real[name]));

    const listed = DIFFERENCES.filter(({ versions }) => versions.includes(version));
    const explains = ({ cases, when = () => true }, name) =>
      cases.test(name) && when(outcomes[name], real[name]);
    const unlisted = unequal.filter((name) => !listed.some((entry) => explains(entry, name)));
    expect(unlisted.map((name) => ({ name, ours: outcomes[name], real: real[name] }))).toEqual([]);
    expect(listed.filter((entry) => !unequal.some((name) => explains(entry, name)))).toEqual([]);
  });
});

test('the guide has a row for each difference, which names its versions', () => {
  const rows = readFileSync(join(root, 'docs/migration/noble-curves.md'), 'utf8').split('\n');
  for (const { guide, versions } of DIFFERENCES) {
    const text = rows.filter((row) => row.startsWith(`| ${guide}`)).join();
    const isNamed = (version) => text.includes(version) || text.includes('| All ');
    expect(
      versions.filter((version) => !isNamed(version)),
      guide,
    ).toEqual([]);
  }
});
