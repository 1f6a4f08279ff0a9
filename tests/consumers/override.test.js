// The package.json lines of the migration pages, through real npm, under unmodified consumers.

import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { run, tarballs, temporaryFolder } from '../support/packed.js';
import { blocksOf } from './pages.js';
import { here, startRegistry } from './registry.js';

const { compat } = await tarballs();
const registry = await startRegistry();
afterAll(registry.close);

const linesOf = (page) =>
  blocksOf(`migration/${page}.md`, 'json').map(({ code }) => JSON.parse(code));
const [fromFile, fromRegistry] = linesOf('secp256k1');
const [tinyAlias, tinyOverride] = linesOf('tiny-secp256k1');

const PROGRAM = join(here, 'programs/addon-users.cjs');
const CONSUMERS = { hdkey: '*', 'ethereumjs-util': '*', 'bitcoinjs-message': '*' };

const newProject = (files) =>
  temporaryFolder({ [`vendor/${basename(compat)}`]: readFileSync(compat), ...files });

async function install(folder, { dependencies, overrides }, consumers = CONSUMERS) {
  const manifest = { dependencies: { ...consumers, ...dependencies }, overrides };
  await writeFile(join(folder, 'package.json'), JSON.stringify(manifest));
  await registry.npm(folder, 'install');
}

async function outputOf(folder, ...args) {
  return JSON.parse((await run(process.execPath, args, { cwd: folder })).stdout);
}

const onAddon = await outputOf(here, PROGRAM);

test('the reference run is on the addon, and does real work', () => {
  const { results, backEnds } = onAddon;
  expect(backEnds).toEqual({
    hdkey: 'secp256k1@4',
    ethereum: 'secp256k1@4',
    message: 'secp256k1@3',
  });
  expect(results).toMatchObject({ verdicts: [true, false], sender: results.address });
  expect(results.extendedKeys[2]).toBe(results.extendedKeys[1]);
});

async function expectReplaced(folder) {
  const ours = 'attested-secp256k1-compat@0';
  expect(await outputOf(folder, 'main.cjs')).toEqual({
    results: onAddon.results,
    backEnds: { hdkey: ours, ethereum: ours, message: 'secp256k1@3' },
    addons: [],
  });
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
  const versions = Object.entries(packages)
    .filter(([path, { name }]) => path.endsWith('node_modules/secp256k1') && !name)
    .map(([, { version }]) => version[0]);
  expect(versions).toEqual(['3']);
}

describe('hdkey and ethereumjs-util under the override', () => {
  const files = { 'main.cjs': readFileSync(PROGRAM) };

  // This goes first, while npm's cache is empty.
  test('in a new project, which never downloads the addon, and again from its lock', async () => {
    const folder = await newProject(files);
    await install(folder, fromFile);
    await expectReplaced(folder);
    expect(registry.downloads.filter((name) => name.startsWith('secp256k1@'))).toEqual([
      expect.stringContaining('@3.'),
    ]);
    await registry.npm(folder, 'ci');
    await expectReplaced(folder);
  });

  let hadAddon;

  test.each([
    ['a registry', fromRegistry],
    ['an absolute path', { overrides: { 'secp256k1@>=4': `file:${compat}` } }],
  ])('in a project that had the addon, from %s', async (_, lines) => {
    if (!hadAddon) await install((hadAddon = await newProject(files)), {});
    const folder = await temporaryFolder();
    await run('cp', ['-R', `${hadAddon}/.`, folder]);
    await install(folder, lines);
    await expectReplaced(folder);
  });
});

test('under both old names, every subpath and import form gives the same functions', async () => {
  const folder = await newProject({
    'vendor/wallet/package.json': JSON.stringify({
      name: 'wallet',
      version: '1.0.0',
      dependencies: { 'tiny-secp256k1': '^2.2.0' },
    }),
    'vendor/wallet/index.js': "module.exports = require('tiny-secp256k1');",
    '.npmrc': 'install-links=true',
    'main.mjs': `
      import { createRequire } from 'node:module';
      const require = createRequire(import.meta.url);
      const report = {};
      for (const name of process.argv.slice(2)) {
        const [imported, required] = [await import(name), require(name)];
        const root = require(name.startsWith('secp256k1') ? 'secp256k1' : 'tiny-secp256k1');
        // As in the addon, \`require\` gives a plain object, whose members a test can replace.
        const members = Object.entries(Object.getOwnPropertyDescriptors(required));
        const writable = members.map(([key, { writable, value }]) => [key, writable && value]);
        const forms = [imported, imported.default, required, Object.fromEntries(writable)];
        report[name] = Object.keys(root).filter(
          (key) => typeof root[key] === 'function' && forms.every((form) => form[key] === root[key]),
        ).length;
      }
      const key = Buffer.alloc(32, 1);
      const points = [require('secp256k1').publicKeyCreate(key), require('wallet').pointFromScalar(key)];
      console.log(JSON.stringify({ report, points: points.map((p) => Buffer.from(p).toString('hex')) }));`,
  });
  const dependencies = { ...fromFile.dependencies, ...tinyAlias.dependencies };
  await install(folder, { dependencies, ...tinyOverride }, { wallet: 'file:vendor/wallet' });
  const subpaths = ['', '/elliptic', '/elliptic.js', '/bindings', '/bindings.js'];
  const names = [...subpaths.map((subpath) => `secp256k1${subpath}`), 'tiny-secp256k1', 'wallet'];
  const { report, points } = await outputOf(folder, 'main.mjs', ...names);
  // The addon's 19, tiny-secp256k1's 23, and `init`.
  expect(report).toEqual(Object.fromEntries(names.map((name) => [name, 43])));
  expect(points).toEqual([expect.stringMatching(/^031b84c556/), points[0]]);
});
