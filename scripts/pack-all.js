// npm run pack:all -- [FOLDER]: writes every package's tarball, and prints their paths.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { layOut } from './layout.js';
import { nameOf } from './manifests.js';
import { PACKAGES } from './packages.js';
import { root } from './sources.js';

const [folder = '.', ...others] = process.argv.slice(2);
if (others.length > 0 || folder.startsWith('-')) {
  console.error('usage: npm run pack:all -- [FOLDER]');
  process.exit(2);
}
// npm runs scripts in the package's root, and says in INIT_CWD where the user was.
const isFromNpm = process.env.npm_lifecycle_event === 'pack:all';
const destination = resolve((isFromNpm && process.env.INIT_CWD) || '.', folder);

/** @param {string} cwd */
function pack(cwd) {
  const args = ['pack', '--loglevel=error', '--pack-destination', destination];
  const lines = execFileSync('npm', args, { cwd, encoding: 'utf8' }).trim().split('\n');
  console.log(join(destination, lines[lines.length - 1]));
}

mkdirSync(destination, { recursive: true });
pack(root); // makes dist/, on which the other packages rely too

for (const key of Object.keys(PACKAGES).filter((key) => key !== 'main')) {
  const staging = mkdtempSync(join(tmpdir(), `${nameOf(key)}-`));
  try {
    layOut(key, staging);
    pack(staging);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
