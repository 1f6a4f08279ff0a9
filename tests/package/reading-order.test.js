// The reading order in docs/auditing.md leaves out no file that a binary or the main entry holds.

import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { BINARIES } from '../../js/generated/binaries.js';
import { reachableFrom, root } from '../../scripts/sources.js';

const read = (path) => readFileSync(join(root, path), 'utf8');

const [mainTable, othersTable] = read('docs/auditing.md')
  .split('## Reading the source')[1]
  .match(/(^\|.*\n)+/gm);

/** The files and folders that `text` names, with each {a,b} spelt out. */
const pathsIn = (text) =>
  text.match(/(?<=`)((js|crate|ci|scripts)\/[^`]*|flake\.nix)(?=`)/g).flatMap((path) => {
    const [, before, choices = '', after = ''] = /^([^{]*)(?:\{(.*)\}(.*))?$/.exec(path);
    return choices.split(',').map((choice) => before + choice + after);
  });

/** Follows the `mod` lines that hold for `feature`. */
function rustFilesOf(feature, file = 'crate/src/lib.rs') {
  const folder = file.replace(/(\/(lib|mod))?\.rs$/, '');
  const declarations = read(file).matchAll(/^((?:#\[.*\n)*)(?:pub(?:\(\w+\))? )?mod (\w+);/gm);
  const isBuilt = (attributes) =>
    !/cfg\(test\)/.test(attributes) &&
    (!attributes.includes('feature') || attributes.includes(`"${feature}"`));
  const children = [...declarations]
    .filter(([, attributes]) => isBuilt(attributes))
    .map(([, , name]) =>
      [`${name}.rs`, `${name}/mod.rs`]
        .map((path) => posix.join(folder, path))
        .find((path) => existsSync(join(root, path))),
    );
  return [file, ...children.flatMap((child) => rustFilesOf(feature, child))];
}

const leftOut = (files, paths) =>
  files.filter(
    (file) => !paths.some((path) => (path.endsWith('/') ? file.startsWith(path) : file === path)),
  );

test('every path that it names exists', () => {
  const paths = pathsIn(mainTable + othersTable);
  expect(paths.filter((path) => !existsSync(join(root, path)))).toEqual([]);
});

test('it has all of the main entry’s JavaScript', () => {
  const files = reachableFrom(['index.js']).filter((file) => !/\.(base64|digest)\.js$/.test(file));
  expect(
    leftOut(
      files.map((file) => `js/${file}`),
      pathsIn(mainTable),
    ),
  ).toEqual([]);
});

test.each(BINARIES)('it has all the Rust of %s.wasm', (name) => {
  const [header, ...rows] = othersTable.split('\n');
  const row = rows.find((line) => line.includes(`\`${name}.wasm\``));
  const files = rustFilesOf(name);
  expect(files).toContain(`crate/src/bindings/${name}.rs`);
  expect(leftOut(files, pathsIn(mainTable + (row ? header + row : '')))).toEqual([]);
});
