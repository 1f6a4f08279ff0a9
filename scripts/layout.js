// The files of a package other than the main one. Those that it takes from the checkout keep the
// paths and the bytes that the main package attests.

import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { jsonText, manifestOf } from './manifests.js';
import { entryFilesOf, PACKAGES } from './packages.js';
import { reachableFrom, root } from './sources.js';

/**
 * Lays a package out in `folder`. dist/ must be up to date.
 * @param {string} key
 * @param {string} folder
 */
export function layOut(key, folder) {
  const { files = [], texts } = PACKAGES[key];
  const sources = reachableFrom(entryFilesOf(key));
  const forms = sources.flatMap((file) => [
    `js/${file}`,
    `dist/cjs/${file}`,
    `dist/cjs/${file.replace(/\.js$/, '.d.ts')}`,
  ]);
  if (sources.includes('core/errors.js')) forms.push('dist/cjs/core.js');
  const others = ['dist/cjs/package.json', 'attestations', 'LICENSE', 'README.md'];
  // The files that core.js joins have no CommonJS file of their own.
  const present = [...forms, ...others].filter((path) => existsSync(join(root, path)));
  for (const path of [...present, ...files]) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  const made = { ...texts?.(), 'package.json': jsonText(manifestOf(key)) };
  for (const [path, text] of Object.entries(made)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
