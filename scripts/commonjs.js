// The CommonJS copy: the source joined by Rollup, with its names and its comments.

import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { rollup } from '@rollup/wasm-node';
import ts from 'typescript';
import { BINARIES } from '../js/generated/binaries.js';
import { root } from './sources.js';

const sourceFolder = join(root, 'js');

/** @param {string} id */
const pathOf = (id) => relative(sourceFolder, id).replaceAll(sep, '/');

/**
 * Each of these files holds a source file with all that it imports. Every file costs Node start-up
 * time, so the main entry has few. Rollup groups the rest by which entries share it.
 */
const OWN_FILES = Object.fromEntries([
  ['core', [join(sourceFolder, 'slim.js')]],
  ...BINARIES.map((name) => `generated/${name}.base64`).map((file) => [
    file,
    [join(sourceFolder, `${file}.js`)],
  ]),
]);

/**
 * The tools that ignore `exports` take this copy, and webpack 4 cannot parse `?.` or `??`.
 * @type {import('@rollup/wasm-node').Plugin}
 */
const lowerSyntax = {
  name: 'lower-syntax',
  transform(source, id) {
    const compilerOptions = {
      module: ts.ModuleKind.ESNext,
      target: ts.ScriptTarget.ES2018,
      newLine: ts.NewLineKind.LineFeed,
    };
    const { outputText } = ts.transpileModule(source, { fileName: 'source.js', compilerOptions });
    return `// From js/${pathOf(id)}\n\n${outputText}`;
  },
};

/**
 * @param {string[]} entries paths under js/
 * @returns {Promise<Map<string, string>>} texts, by their paths under dist/cjs/
 */
export async function commonJsCopy(entries) {
  const bundle = await rollup({
    input: Object.fromEntries(
      entries.map((file) => [file.slice(0, -'.js'.length), join(sourceFolder, file)]),
    ),
    external: (specifier) => !specifier.startsWith('.') && !isAbsolute(specifier),
    plugins: [lowerSyntax],
    treeshake: false,
    // Files are read one by one, so that no race decides which of two equal names is changed.
    maxParallelFileOps: 1,
    onLog(level, { message }) {
      if (level === 'warn') throw new Error(message);
    },
  });
  const { output } = await bundle.generate({
    format: 'cjs',
    exports: 'named',
    esModule: true,
    freeze: false,
    generatedCode: { preset: 'es2015', symbols: false },
    hoistTransitiveImports: false,
    manualChunks: OWN_FILES,
    chunkFileNames: ({ name, moduleIds }) =>
      name in OWN_FILES
        ? `${name}.js`
        : posix.join(posix.dirname(pathOf(moduleIds[moduleIds.length - 1])), 'shared.js'),
    // Only the replacements have a default export. Like the addon, they are then one plain object.
    outro: ({ isEntry, exports }) =>
      isEntry && exports.includes('default') ? 'module.exports = exports.default;' : '',
  });
  const chunks = output.flatMap((file) => (file.type === 'chunk' ? [file] : []));
  return new Map([
    ['package.json', '{ "type": "commonjs" }\n'],
    ...chunks.map(({ fileName, code }) => /** @type {const} */ ([fileName, code])),
  ]);
}
