// Which source files there are, and which of them an entry needs.

import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** @param {string} file a path under js/ */
export const readSource = (file) => readFileSync(join(root, 'js', file), 'utf8');

/**
 * @param {string} file
 * @param {string} specifier relative to `file`
 */
export const resolveFrom = (file, specifier) => posix.join(posix.dirname(file), specifier);

/**
 * @param {string[]} entries paths under js/
 * @returns {string[]} those and all that they import, for code or for types, sorted
 */
export function reachableFrom(entries) {
  const files = new Set(entries);
  for (const file of files) {
    for (const match of readSource(file).matchAll(/(?:from |import[ (])'(\.\.?\/[^']+\.js)'/g)) {
      files.add(resolveFrom(file, match[1]));
    }
  }
  return [...files].sort();
}
