// The heavy tools that ignore `exports` or carry an old parser.

import { readdir, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installApplication, oldStyleProgram, PASSED } from '../application.js';
import { inBareContext } from '../engines.js';
import { installedSlow, outputOf } from '../tools.js';

const read = (...path) => readFile(join(...path), 'utf8');

test('Parcel', async () => {
  const folder = await installApplication({ 'main.js': oldStyleProgram('esm') });
  const flags = ['--no-cache', '--no-autoinstall', '--no-source-maps'];
  await outputOf(folder, installedSlow('.bin/parcel'), 'build', 'main.js', ...flags);
  expect(await inBareContext(await read(folder, 'dist/main.js'))).toEqual(PASSED);
});

test('Metro and its Babel preset, as in React Native 0.70', async () => {
  const tools = installedSlow('');
  const configuration = {
    maxWorkers: 1,
    cacheStores: [],
    watchFolders: ['metro-runtime', '@babel/runtime'].map(installedSlow),
    resolver: { useWatchman: false, nodeModulesPaths: [tools] },
    transformer: { babelTransformerPath: installedSlow('metro-react-native-babel-transformer') },
  };
  const folder = await installApplication({
    'main.js': oldStyleProgram('esm'),
    'metro.config.js': `module.exports = ${JSON.stringify(configuration)};`,
  });
  const flags = ['--platform', 'ios', '--minify', 'true', '--out', 'bundle.js'];
  await outputOf(folder, installedSlow('.bin/metro'), 'build', 'main.js', ...flags);
  expect(await inBareContext(await read(folder, 'bundle.js'))).toEqual(PASSED);
});

test('Create React App 4', async () => {
  const folder = await installApplication({
    'src/index.js': oldStyleProgram('esm'),
    'public/index.html': '<!doctype html><title>Test</title>',
    // What it writes into a new project.
    '.browserslistrc': '>0.2%\nnot dead\nnot op_mini all\n',
    '.env': 'SKIP_PREFLIGHT_CHECK=true\nDISABLE_ESLINT_PLUGIN=true\nGENERATE_SOURCEMAP=false\n',
  });
  await symlink(installedSlow('react'), join(folder, 'node_modules/react'));
  const build = installedSlow('react-scripts/scripts/build.js');
  const log = await outputOf(folder, process.execPath, '--openssl-legacy-provider', build);
  expect(log).toContain('Compiled successfully');
  const scripts = join(folder, 'build/static/js');
  const names = (await readdir(scripts)).filter((name) => name.endsWith('.js'));
  const texts = await Promise.all(names.map((name) => read(scripts, name)));
  expect(await inBareContext(texts.join(';\n'))).toEqual(PASSED);
});
