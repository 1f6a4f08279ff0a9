// The libraries, unchanged, as npm installs them with the guide's override, and without it.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startRegistry } from '../consumers/registry.js';
import { run } from '../support/packed.js';
import { LIBRARY_NAMES, locked, newApplication } from './managers.js';
import { expectOnBinary, withoutOverride } from './outcomes.js';
import { outputOf, readJson } from './project.js';
import { RECIPES, withDependencies } from './recipes.js';

const registry = await startRegistry();
afterAll(registry.close);

/** These two take longer to install than all the others together. */
const LARGE = process.env.TEST_ALL ? [] : ['viem', 'web3'];
const NAMES = LIBRARY_NAMES.filter((name) => !LARGE.includes(name));
const JOBS = [...NAMES, 'ethers, required', 'nostr-tools, required'];

const folder = await newApplication(withDependencies(RECIPES.npm, locked(...NAMES)));
await registry.npm(folder, 'install');

const reference = await withoutOverride(...JOBS);
const overridden = await outputOf(folder, 'programs/use.js', 'watched', ...JOBS);

test('without the override each library passes its own check, and noble does the work', () => {
  expect(Object.keys(reference.results)).toEqual(JOBS);
  for (const [name, [, check]] of Object.entries(reference.results)) expect(check, name).toBe(true);
  expect(Object.values(reference.work).flatMap(({ calls }) => Object.keys(calls))).toEqual([]);
  for (const name of ['ethers', 'nostr-tools'])
    expect(reference.work[name].doublings).toBeGreaterThan(0);
});

test('with it the results are the same, and the binary does the work', () => {
  expectOnBinary(overridden, reference);
});

test.each([
  ['ecdsa_sign', ['ethers', 'viem', 'web3', '@scure/bip32', '@scure/btc-signer', 'did-jwt']],
  ['ecdsa_verify', ['ethereum-cryptography', '@cosmjs/crypto', '@libp2p/crypto', 'did-jwt']],
  ['ecdsa_recover', ['ethers', 'viem', 'web3', 'ethereum-cryptography', '@cosmjs/crypto']],
  ['schnorr_sign', ['nostr-tools', '@scure/btc-signer']],
  ['schnorr_verify', ['nostr-tools']],
  ['public_key_tweak_mul', ['eciesjs', 'nostr-tools', 'ethers']],
])('%s is called whole by %j', (name, libraries) => {
  const installed = libraries.filter((library) => NAMES.includes(library));
  expect(installed.filter((library) => !overridden.work[library].calls[name])).toEqual([]);
});

test('each copy of noble is ours, and there is one binary', () => {
  const { packages } = readJson(folder, 'package-lock.json');
  const namesAt = (end) =>
    Object.keys(packages)
      .filter((path) => path.endsWith(`node_modules/${end}`))
      .map((path) => readJson(folder, path, 'package.json').name);
  expect(new Set(namesAt('@noble/curves'))).toEqual(
    new Set(['attested-secp256k1-noble-v1', 'attested-secp256k1-noble-v2']),
  );
  expect(namesAt('attested-secp256k1')).toHaveLength(1);
});

if (NAMES.includes('viem')) {
  test('ox, as viem pins it, gives the same results on BLS12-381 and P-256', async () => {
    const { results } = await outputOf(folder, 'programs/use.js', 'plain', 'oxOnOtherCurves');
    expect(results).toEqual((await withoutOverride('oxOnOtherCurves')).results);
    expect(results.oxOnOtherCurves[1]).toBe(true);
  });
}

test('without WebAssembly the results are the same', async () => {
  const { results } = await outputOf(folder, 'programs/use.js', 'missing', ...JOBS);
  expect(results).toEqual(reference.results);
});

test("the application's pin binds the libraries of both versions", async () => {
  const program = `
    import { init } from 'attested-secp256k1';
    import { LIBRARIES } from './programs/libraries.js';
    await init({ sha256: '0'.repeat(64) }).catch(() => {});
    for (const name of ['ethers, required', 'nostr-tools']) {
      await LIBRARIES[name]().catch((error) => console.log(error.code));
    }`;
  await writeFile(join(folder, 'pinned.js'), program);
  const { stdout } = await run(process.execPath, ['pinned.js'], { cwd: folder });
  expect(stdout).toBe('ERR_INTEGRITY\nERR_INTEGRITY\n');
});
