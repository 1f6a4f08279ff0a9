// npm run pack:all -- [--built] [FOLDER]: writes every package's tarball, and prints their paths.
// With --built it takes dist/ as it is, and needs nothing installed.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { layOut } from './layout.js';
import { nameOf } from './manifests.js';
import { PACKAGES } from './packages.js';
import { root } from './sources.js';

const args = process.argv.slice(2);
const [folder = '.', ...others] = args.filter((arg) => arg !== '--built');
if (others.length > 0 || folder.startsWith('-')) {
  console.error('usage: npm run pack:all -- [--built] [FOLDER]');
  process.exit(2);
}
// npm runs scripts in the package's root, and says in INIT_CWD where the user was.
const isFromNpm = process.env.npm_lifecycle_event === 'pack:all';
const destination = resolve((isFromNpm && process.env.INIT_CWD) || '.', folder);

if (!args.includes('--built')) await import('./prepare.js');

const staging = mkdtempSync(join(tmpdir(), `${nameOf('main')}-`));
try {
  const folders = Object.keys(PACKAGES).map((key) => {
    if (key === 'main') return root;
    layOut(key, join(staging, key));
    return join(staging, key);
  });
  mkdirSync(destination, { recursive: true });
  const flags = ['--ignore-scripts', '--loglevel=error', '--pack-destination', destination];
  const names = execFileSync('npm', ['pack', ...flags, ...folders], {
    cwd: root,
    encoding: 'utf8',
  });
  for (const name of names.trim().split('\n')) console.log(join(destination, name));
} finally {
  rmSync(staging, { recursive: true, force: true });
}
