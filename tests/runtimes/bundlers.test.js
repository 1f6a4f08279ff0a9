// No bundler here has a configuration file.

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { root } from '../support/packed.js';
import { installApplication, PASSED } from './application.js';
import { openInChromium, pageWith, visit } from './browsers.js';
import { esbuild, launcherOf, runAlone } from './engines.js';
import { reporting } from './outcome.js';
import { installed, outputOf } from './tools.js';

const launcher = launcherOf('./program.mjs');

let folder;
beforeAll(async () => {
  folder = await installApplication({
    'index.html': '<!doctype html><script type="module" src="/src/index.js"></script>',
    'src/index.js': launcherOf('../program.mjs'),
    'webpack.cjs': `
      require(${JSON.stringify(join(root, 'node_modules/webpack'))})({ mode: 'production' }, (error, stats) => {
        if (error) throw error;
        const { errors, warnings } = stats.toJson();
        console.log(JSON.stringify([...errors, ...warnings].map(({ message }) => message)));
      });`,
  });
});

test('webpack, Next.js: an application that gets us through a dependency builds', async () => {
  const complaints = JSON.parse(await outputOf(folder, process.execPath, 'webpack.cjs'));
  // Every entry of both packages, with the questions, is past webpack's advice on size.
  expect(complaints.filter((text) => !/size limit|performance recomm/.test(text))).toEqual([]);
  const output = join(folder, 'dist');
  expect(await readdir(output)).toEqual(['main.js']);
  const page = { '/index.html': pageWith('main.js') };
  expect(await visit(openInChromium, page, output)).toEqual(PASSED);
});

test('Vite: a production build', async () => {
  const log = await outputOf(folder, installed('.bin/vite'), 'build', '--outDir', 'site');
  // As with webpack, the one complaint is the size of every entry together.
  expect(log.match(/\(!\).*|.*externalized.*/g)).toEqual([expect.stringContaining('500 kB')]);
  expect(await visit(openInChromium, {}, join(folder, 'site'))).toEqual(PASSED);
});

test('Vite: the development server', async () => {
  const { createServer } = await import('vite');
  const server = await createServer({
    root: folder,
    logLevel: 'error',
    server: { host: '127.0.0.1' },
  });
  try {
    await server.listen();
    expect(await openInChromium(server.resolvedUrls.local[0])).toEqual(PASSED);
  } finally {
    await server.close();
  }
});

describe('Serverless, Nuxt: one bundled file, alone in a folder, signs', () => {
  test.each([
    ['cjs', 'main.cjs'],
    ['esm', 'main.mjs'],
  ])('from esbuild as %s', async (format, name) => {
    const text = await esbuild(launcher, folder, { platform: 'node', format });
    expect(await runAlone({ [name]: text }, process.execPath, name)).toEqual(PASSED);
  });
});

test('Vite, Safari, extensions: every entry, in an ES2020 IIFE, signs in a service worker', async () => {
  const worker = await esbuild(
    `import main from './program.mjs';
    onmessage = (event) => event.waitUntil(${reporting('main', 'event.source.postMessage')});`,
    folder,
    { format: 'iife', target: 'es2020' },
  );
  const routes = {
    '/index.html': pageWith('main.js'),
    '/worker.js': worker,
    '/main.js': `
      navigator.serviceWorker.onmessage = ({ data }) => console.log(data);
      navigator.serviceWorker.register('worker.js');
      navigator.serviceWorker.ready.then(({ active }) => active.postMessage('start'));`,
  };
  expect(await visit(openInChromium, routes)).toEqual(PASSED);
});
