// Makes dist/ from js/: the same bytes on any machine, given the locked TypeScript.

import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { commonJsCopy } from './commonjs.js';
import { declarationsOf } from './declarations.js';
import { entryFilesOf, PACKAGES } from './packages.js';
import { reachableFrom, root } from './sources.js';

const dist = join(root, 'dist');
const files = reachableFrom(Object.keys(PACKAGES).flatMap(entryFilesOf));

const outputs = [...commonJsCopy(files), ...declarationsOf(files)];
const wanted = new Map(outputs.map(([path, text]) => [join(dist, 'cjs', path), text]));

// Files that are right already are left alone, so that this may run while others read them.
for (const [path, text] of wanted) {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
for (const name of readdirSync(dist, { recursive: true, encoding: 'utf8' })) {
  const path = join(dist, name);
  if (!wanted.has(path) && statSync(path).isFile()) rmSync(path);
}
