// The package managers, each with a home of its own and only the loopback registry.

import { readFileSync } from 'node:fs';
import { cp, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { installed } from '../runtimes/tools.js';
import { run, tarballs, temporaryFolder } from '../support/packed.js';
import { consumers, programs } from './project.js';

const script = (path) => [process.execPath, join(consumers, 'node_modules', path)];

const COMMANDS = {
  pnpm: () => script('pnpm/bin/pnpm.cjs'),
  'Yarn 1': () => script('yarn/bin/yarn.js'),
  'Yarn 4': () => script('@yarnpkg/cli-dist/bin/yarn.js'),
  Bun: () => [installed('.engines/bun/bin/bun')],
};

/** Gives `(manager, folder, ...args)`, which runs that package manager there. */
export async function managersOn(registry) {
  const home = await temporaryFolder({
    '.npmrc': `registry=${registry.address}\nignore-scripts=true\nupdate-notifier=false\n`,
    '.yarnrc': `registry "${registry.address}"\ndisable-self-update-check true\nignore-engines true\n`,
    '.yarnrc.yml': JSON.stringify({
      npmRegistryServer: registry.address,
      unsafeHttpWhitelist: ['127.0.0.1'],
      enableTelemetry: false,
      enableScripts: false,
    }),
  });
  const env = { PATH: process.env.PATH, HOME: home, DO_NOT_TRACK: '1', NO_COLOR: '1' };
  return async (manager, folder, ...args) => {
    if (manager === 'npm') return registry.npm(folder, ...args);
    const [program, ...first] = COMMANDS[manager]();
    return run(program, [...first, ...args], { cwd: folder, env }).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
  };
}

/** A project that has our tarballs in vendor/, `programs/`, and nothing installed. */
export async function newApplication(manifest, files = {}) {
  const folder = await temporaryFolder(files);
  for (const path of Object.values(await tarballs())) {
    await cp(path, join(folder, 'vendor', basename(path)));
  }
  await cp(programs, join(folder, 'programs'), { recursive: true });
  const own = { name: 'application', private: true, type: 'module' };
  await writeFile(join(folder, 'package.json'), JSON.stringify({ ...own, ...manifest }));
  return folder;
}

/** These libraries, at the versions that the consumers' lock file has. */
export function locked(...names) {
  const { dependencies } = JSON.parse(readFileSync(join(consumers, 'package.json'), 'utf8'));
  return Object.fromEntries(names.map((name) => [name, dependencies[name]]));
}

export const LIBRARY_NAMES = [
  ...['ethers', 'viem', 'web3', 'ethereum-cryptography', 'eciesjs', 'nostr-tools', '@scure/bip32'],
  ...['@scure/btc-signer', '@cosmjs/crypto', '@libp2p/crypto', 'did-jwt'],
];
