// The guide's recipe for each package manager, as it is written, against a registry on loopback.

import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { manifest } from '../../scripts/sources.js';
import { blocksOf } from '../consumers/pages.js';
import { startRegistry } from '../consumers/registry.js';
import { run } from '../support/packed.js';
import { locked, managersOn, newApplication } from './managers.js';
import { expectOnBinary, withoutOverride } from './outcomes.js';
import { outputOf, readJson } from './project.js';
import { GUIDE, RECIPES, withDependencies } from './recipes.js';

const registry = await startRegistry();
afterAll(registry.close);
const manage = await managersOn(registry);

const BOTH = ['ethers', 'nostr-tools'];
/** Small users of the two versions, for what does not depend on the guide's names. */
const SMALL = ['eciesjs', '@scure/bip32'];
const reference = await withoutOverride(...BOTH, ...SMALL, 'ethers, required');

async function expectWorks(manager, folder, names) {
  const args = ['programs/use.js', 'watched', ...names];
  // Under Plug'n'Play, only Yarn can start Node.
  const output =
    manager === 'Yarn 4'
      ? JSON.parse((await manage(manager, folder, 'node', ...args)).stdout)
      : await outputOf(folder, ...args);
  expectOnBinary(output, reference);
}

async function installed(manager, recipe, names) {
  const folder = await newApplication(withDependencies(recipe, locked(...names)));
  await manage(manager, folder, 'install');
  return folder;
}

test.each(['pnpm', 'Yarn 1', 'Yarn 4'])('%s', async (manager) => {
  const folder = await installed(manager, RECIPES[manager], BOTH);
  await expectWorks(manager, folder, [...BOTH, 'ethers, required']);
});

describe('npm', () => {
  test('again from its lock file', async () => {
    const folder = await installed('npm', RECIPES.npm, SMALL);
    await manage('npm', folder, 'ci');
    await expectWorks('npm', folder, SMALL);
  });

  test('in a project that was installed without the override', async () => {
    const folder = await installed('npm', {}, SMALL);
    const changed = {
      ...readJson(folder, 'package.json'),
      ...withDependencies(RECIPES.npm, locked(...SMALL)),
    };
    await writeFile(join(folder, 'package.json'), JSON.stringify(changed));
    for (const name of ['node_modules', 'package-lock.json'])
      await rm(join(folder, name), { recursive: true });
    await manage('npm', folder, 'install');
    await expectWorks('npm', folder, SMALL);
  });
});

describe('Bun', () => {
  test('with one major version', async () => {
    const folder = await newApplication(withDependencies(RECIPES.Bun, locked('ethers')));
    await run('sh', ['-ec', blocksOf(GUIDE, 'sh')[0].code], { cwd: folder });
    await manage('Bun', folder, 'install');
    await expectWorks('Bun', folder, ['ethers']);
  });

  test('runs what npm has installed', async () => {
    const folder = await installed('npm', RECIPES.npm, SMALL);
    const inBun = async (...args) => (await manage('Bun', folder, '--no-install', ...args)).stdout;
    const { results } = JSON.parse(await inBun('programs/use.js', 'plain', ...SMALL));
    for (const name of SMALL) expect(results[name]).toEqual(reference.results[name]);
    const backendIn = (name) =>
      `require(Bun.resolveSync('@noble/curves/secp256k1.js', process.cwd() + '/node_modules/${name}')).backend()`;
    expect(await inBun('--print', `${SMALL.map(backendIn).join(' + ')}`)).toBe('wasmwasm\n');
  });
});

test.each(['Bun', 'Yarn 4'])("%s ignores npm's way of naming a version", async (manager) => {
  const { dependencies, overrides } = RECIPES.npm;
  const field = manager === 'Bun' ? 'overrides' : 'resolutions';
  const folder = await installed(manager, { dependencies, [field]: overrides }, SMALL);
  await expect(expectWorks(manager, folder, SMALL)).rejects.toThrow('to be +0');
});

describe.each(['npm', 'pnpm', 'Bun'])('%s, from a registry', (manager) => {
  const name = manager === 'Bun' ? '@noble/curves' : '@noble/curves@1';
  const overrides = { [name]: `npm:attested-secp256k1-noble-v1@${manifest.version}` };
  const lines = manager === 'pnpm' ? { pnpm: { overrides } } : { overrides };

  test('works', async () => {
    const recipe = { dependencies: RECIPES.npm.dependencies, ...lines };
    await expectWorks(manager, await installed(manager, recipe, ['eciesjs']), ['eciesjs']);
  });

  test('never fetches the peer, though the registry has that name', async () => {
    const folder = await installed(manager, lines, ['eciesjs']);
    expect(
      registry.downloads.filter((download) => download.startsWith('attested-secp256k1@')),
    ).toEqual([]);
    await expect(expectWorks(manager, folder, ['eciesjs'])).rejects.toThrow(
      "find module 'attested-secp256k1'",
    );
  });
});
