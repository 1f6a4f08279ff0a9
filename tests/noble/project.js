// A folder in which the packed packages are unpacked, and the real versions to compare them with.

import { readFileSync } from 'node:fs';
import { cp, mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { root, run, tarballs, temporaryFolder } from '../support/packed.js';

export const consumers = join(root, 'tests/consumers');
export const programs = fileURLToPath(new URL('programs', import.meta.url));

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** The folder of each version of `@noble/curves` that the consumers' lock file holds. */
export const realVersions = Object.fromEntries(
  Object.entries(readJson(consumers, 'package-lock.json').packages)
    .filter(([path]) => path.endsWith('node_modules/@noble/curves'))
    .map(([path, { version }]) => [version, join(consumers, path)]),
);

/** Our three packages under their own names, with `programs/` beside them. */
export async function unpackedProject(files) {
  const folder = await temporaryFolder({ 'package.json': '{ "type": "module" }', ...files });
  const paths = await tarballs();
  for (const key of ['main', 'noble-v1', 'noble-v2']) {
    const name = key === 'main' ? 'attested-secp256k1' : `attested-secp256k1-${key}`;
    const target = join(folder, 'node_modules', name);
    await mkdir(target, { recursive: true });
    await run('tar', ['-xzf', paths[key], '--strip-components=1', '-C', target]);
  }
  for (const alias of ['noble-curves-v1', 'noble-curves-v2']) {
    await symlink(join(root, 'node_modules', alias), join(folder, 'node_modules', alias), 'dir');
  }
  await cp(programs, join(folder, 'programs'), { recursive: true });
  return folder;
}

/** What a Node program prints, as JSON. */
export async function outputOf(folder, ...args) {
  const options = { cwd: folder, maxBuffer: 64 * 1024 * 1024 };
  return JSON.parse((await run(process.execPath, args, options)).stdout);
}
