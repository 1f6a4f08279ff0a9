// The two packages as tools see them: paths, names, both module systems, and types.

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { root, run } from '../support/packed.js';
import { VERSIONS } from './differences.js';
import { outputOf, readJson, realVersions, unpackedProject } from './project.js';

const SURVEY = `
  import { createRequire } from 'node:module';
  const require = createRequire(import.meta.url);
  const [ours, real, ...subpaths] = process.argv.slice(2);
  const report = {};
  for (const subpath of subpaths) {
    for (const load of [(name) => import(name), async (name) => require(name)]) {
      const [a, b] = await Promise.all(
        [ours, real].map((name) => load(name + subpath.slice(1)).catch(({ message }) => ({ message }))),
      );
      const changed = Object.keys({ ...a, ...b }).filter((key) => a[key] !== b[key] && key !== '__esModule');
      const lost = changed.filter((key) => !(key in a));
      if (changed.length > 0) (report[subpath] ??= []).push({ lost, backend: a.backend?.() });
    }
  }
  console.log(JSON.stringify(report));`;

const typed = (major) => `
  import { backend, digest, init, schnorr, secp256k1 } from 'attested-secp256k1-noble-v${major}/secp256k1.js';
  import { ed25519 } from 'attested-secp256k1-noble-v${major}/ed25519.js';
  import { mod } from 'attested-secp256k1-noble-v${major}/abstract/modular.js';
  const key: Uint8Array = secp256k1.utils.randomSecretKey();
  const x: bigint = mod(secp256k1.Point.BASE.multiply(2n).x, 3n);
  const signed: ${major === 1 ? '{ r: bigint }' : 'Uint8Array'} = secp256k1.sign(key, key);
  const valid: boolean = schnorr.verify(key, key, ed25519.getPublicKey(key));
  const running: 'wasm' | 'noble' = backend();
  const ready: Promise<void> = init({ sha256: digest });
  // @ts-expect-error
  secp256k1.sign(key, key, { lowS: 1 });`;

const RESOLUTIONS = {
  NodeNext: ['v1.mts', 'v1.cts', 'v2.mts', 'v2.cts'],
  ...(process.env.TEST_ALL && { Bundler: ['v1.mts', 'v2.mts'], Node10: ['v1.cts', 'v2.cts'] }),
};

const project = await unpackedProject({
  'survey.js': SURVEY,
  ...Object.fromEntries(
    [1, 2].flatMap((major) => ['mts', 'cts'].map((end) => [`v${major}.${end}`, typed(major)])),
  ),
});

describe.each(['1', '2'])('version %s', (major) => {
  const [name, alias] = [`attested-secp256k1-noble-v${major}`, `noble-curves-v${major}`];
  const folder = join(project, 'node_modules', name);
  const manifest = readJson(folder, 'package.json');
  const subpaths = Object.keys(manifest.exports).filter((subpath) => subpath !== './package.json');

  test('it depends on the version that is tested, and on nothing else', () => {
    const wanted = `npm:@noble/curves@${VERSIONS[major].at(-1)}`;
    expect(manifest.dependencies).toEqual({ [alias]: wanted });
    expect(readJson(root, 'package.json').devDependencies[alias]).toBe(wanted);
    expect(manifest.peerDependenciesMeta).toEqual({ 'attested-secp256k1': { optional: true } });
  });

  test.each(VERSIONS[major])('it has every subpath of %s', (version) => {
    const { exports } = readJson(realVersions[version], 'package.json');
    expect(subpaths).toEqual(expect.arrayContaining(Object.keys(exports)));
  });

  test("by import and by require, only secp256k1 is not noble's very module", async () => {
    const own = major === '1' ? ['./secp256k1', './secp256k1.js'] : ['./secp256k1.js'];
    const both = Array(2).fill({ lost: [], backend: 'wasm' });
    expect(await outputOf(project, 'survey.js', name, alias, ...subpaths)).toEqual(
      Object.fromEntries(own.map((subpath) => [subpath, both])),
    );
  });

  const older = VERSIONS[major].slice(0, process.env.TEST_ALL ? -1 : 1);
  test.each(older)('the other curves sign as in %s', async (version) => {
    const signaturesOf = (path) => outputOf(project, 'programs/others.js', major, path);
    expect(await signaturesOf(name)).toEqual(await signaturesOf(realVersions[version]));
  });
});

test.each(Object.entries(RESOLUTIONS))('the types resolve under %s', async (resolution, files) => {
  const module = { NodeNext: 'NodeNext', Bundler: 'Preserve', Node10: 'CommonJS' }[resolution];
  const flags = ['--strict', '--noEmit', '--skipLibCheck', '--target', 'ES2022', '--lib', 'ES2022'];
  const tsc = [
    join(root, 'node_modules/typescript/bin/tsc'),
    ...flags,
    '--module',
    module,
    '--moduleResolution',
    resolution,
  ];
  const outcome = await run(process.execPath, [...tsc, ...files], { cwd: project }).catch(
    (error) => error,
  );
  expect(outcome.stdout + outcome.stderr).toBe('');
  expect(outcome).not.toBeInstanceOf(Error);
});
