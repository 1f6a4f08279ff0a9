// Other libraries' own calls, as npm installs them with the override and without it.

import { deepStrictEqual } from 'node:assert';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { startRegistry } from '../../consumers/registry.js';
import { locked, newApplication } from '../../noble/managers.js';
import { consumers } from '../../noble/project.js';
import { RECIPES, withDependencies } from '../../noble/recipes.js';
import { seededRandom } from '../../support/random.js';
import createRunFolder from '../../support/run-folder.js';

const LIBRARIES = ['ethers', 'viem', 'nostr-tools', '@scure/bip32'];
const INPUTS = 32;
const ROUNDS = 16;

const random = seededRandom('libraries');
const samples = Array.from({ length: INPUTS }, () => ({
  key: random.bytes(32),
  digest: random.bytes(32),
}));

/** By name: the least speed-up wanted, and the call on sample i. */
function operationsIn(folder, events) {
  const require = createRequire(join(folder, 'index.js'));
  const [ethers, viem, nostr, { HDKey }] = [
    'ethers',
    'viem',
    'nostr-tools/pure',
    '@scure/bip32',
  ].map(require);
  const keys = samples.map(({ key }) => new ethers.SigningKey(key));
  const hashes = samples.map(({ digest }) => ethers.hexlify(digest));
  const signatures = keys.map((key, i) => key.sign(hashes[i]));
  const texts = signatures.map(({ serialized }) => serialized);
  const parent = HDKey.fromExtendedKey(HDKey.fromMasterSeed(samples[0].key).publicExtendedKey);
  return {
    'ethers: SigningKey#sign': [3, (i) => keys[i].sign(hashes[i]).r],
    'ethers: recoverAddress': [8, (i) => ethers.recoverAddress(hashes[i], signatures[i])],
    'viem: recoverAddress': [
      7,
      (i) => viem.recoverAddress({ hash: hashes[i], signature: texts[i] }),
    ],
    // A copy, because nostr-tools marks an event that it has checked.
    'nostr-tools: verifyEvent': [20, (i) => nostr.verifyEvent({ ...events[i] })],
    '@scure/bip32: public deriveChild': [3, (i) => parent.deriveChild(i).publicKey],
  };
}

function signedEvents() {
  const { finalizeEvent } = createRequire(join(consumers, 'index.js'))('nostr-tools/pure');
  const draft = () => ({ kind: 1, created_at: 1e9, tags: [], content: 'hello' });
  return JSON.parse(JSON.stringify(samples.map(({ key }) => finalizeEvent(draft(), key))));
}

function bundleSize(resolveDir, contents) {
  const options = { bundle: true, minify: true, format: 'esm', write: false };
  return gzipSync(
    buildSync({ stdin: { contents, resolveDir }, ...options }).outputFiles[0].contents,
  ).length;
}

/** Microseconds a call. Unlike `bench.race` it awaits each, since viem's are asynchronous. */
async function timeOf(call, expected, passes) {
  const results = [];
  const start = performance.now();
  for (let done = 0; done < passes * INPUTS; done++)
    results[done % INPUTS] = await call(done % INPUTS);
  const elapsed = performance.now() - start;
  deepStrictEqual(results, expected);
  return (1000 * elapsed) / (passes * INPUTS);
}

async function measure(bench, folder) {
  const events = signedEvents();
  const [overridden, real] = [folder, consumers].map((place) => operationsIn(place, events));
  for (const [name, [target, call]] of Object.entries(real)) {
    const expected = await Promise.all(samples.map((_, i) => call(i)));
    const rounds = [];
    while (rounds.length < (bench.rounds ?? ROUNDS)) {
      const override = await timeOf(overridden[name][1], expected, 8);
      rounds.push({ override, noble: await timeOf(call, expected, 1) });
    }
    bench.compare(name, rounds, { targets: { noble: target } });
  }
  for (const source of ["{ Wallet } from 'ethers'", "{ verifyEvent } from 'nostr-tools/pure'"]) {
    const [override, noble] = [folder, consumers].map((place) =>
      bundleSize(place, `export ${source}`),
    );
    const text = `  ${noble} bytes minified and gzipped, and ${override} with the override`;
    bench.report(`a bundle of ${source}`, text, { override, noble });
  }
}

export async function run(bench) {
  const removeRunFolder = createRunFolder();
  const registry = await startRegistry();
  try {
    const folder = await newApplication(withDependencies(RECIPES.npm, locked(...LIBRARIES)));
    await registry.npm(folder, 'install');
    await measure(bench, folder);
  } finally {
    registry.close();
    removeRunFolder();
  }
}
