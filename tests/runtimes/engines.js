// Each engine takes the path of an ES module, calls its default export, and returns the result.

import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { openInChromium, openInFirefox, pageWith, visit } from './browsers.js';
import { findOutcome, readOutcome, reporting } from './outcome.js';
import { inScratchFolder, installed, outputOf } from './tools.js';

const importOf = (file) => `import main from ${JSON.stringify(file)};`;

/** The source of a module that runs `file` and prints the outcome. */
export const launcherOf = (file, print = 'console.log') =>
  `${importOf(file)} ${reporting('main', print)};`;

/** By default, one ES2020 script for a page. A warning is a failure. */
export async function esbuild(contents, resolveDir, options) {
  const { outputFiles, warnings } = await build({
    stdin: { contents, resolveDir },
    bundle: true,
    minify: true,
    target: 'es2020',
    write: false,
    ...options,
  });
  if (warnings.length > 0) throw new Error(warnings.map(({ text }) => text).join('\n'));
  return outputFiles[0].text;
}

/** Runs a command in a folder that has nothing but `files`. */
export const runAlone = (files, ...command) =>
  inScratchFolder(async (folder) => {
    for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
    return readOutcome(await outputOf(folder, ...command));
  });

/** Runs a browser's bundle where, as in a page, there is no `process`, `Buffer` or `require`. */
export const inBareContext = (script) =>
  new Promise((resolve) => {
    const log = (line) => findOutcome(line) && resolve(line);
    runInNewContext(`var self = this, window = this; ${script}`, { console: { log }, crypto });
  }).then(readOutcome);

export const scriptOf = (file, print) => esbuild(launcherOf(file, print), dirname(file));

const fromConda = (folder, program) => installed(`.engines/${folder}/bin/${program}`);

const inNode = (node, file) => runAlone({ 'main.mjs': launcherOf(file) }, node, 'main.mjs');

/** Deno and Bun look for node_modules from the module that they start with. */
async function besideFile(file, ...command) {
  const launcher = `${file}.main.mjs`;
  await writeFile(launcher, launcherOf(file));
  return readOutcome(await outputOf(dirname(file), ...command, launcher));
}

const inPage = async (open, file, print) =>
  visit(open, { '/index.html': pageWith('main.js'), '/main.js': await scriptOf(file, print) });

export const inJavaScriptCore = async (file, ...flags) =>
  runAlone({ 'main.js': await scriptOf(file, 'print') }, 'jsc', ...flags, 'main.js');

/** Runs the `test` handler of the first of `modules` (path: text). */
export function runWorker(modules, date, flags = []) {
  const names = Object.keys(modules);
  const list = names.map((name, index) => `(name = "${name}", esModule = embed "${index}.js")`);
  const configuration = `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      modules = [${list}],
      compatibilityDate = "${date}",
      compatibilityFlags = ${JSON.stringify(flags)},
    ))]);`;
  const texts = Object.fromEntries(names.map((name, index) => [`${index}.js`, modules[name]]));
  const files = { ...texts, 'config.capnp': configuration };
  return runAlone(files, installed('.bin/workerd'), 'test', 'config.capnp');
}

/** Bundles with Wrangler's export conditions, and calls the default export in a handler. */
export async function inWorkerd(file, date, flags) {
  const worker = await esbuild(
    `${importOf(file)} export default { test: () => ${reporting('main', 'console.log')} };`,
    dirname(file),
    { format: 'esm', conditions: ['workerd', 'worker', 'browser'] },
  );
  return runWorker({ 'worker.js': worker }, date, flags);
}

export const engines = {
  'this Node': (file) => inNode(process.execPath, file),
  'an early Node 20': (file) => inNode(fromConda('node-20', 'node'), file),
  'the newest Node': (file) => inNode(fromConda('node-newest', 'node'), file),
  'a worker thread': (file) =>
    runAlone(
      {
        'main.cjs': "new (require('node:worker_threads').Worker)('./worker.mjs');",
        'worker.mjs': launcherOf(file),
      },
      process.execPath,
      'main.cjs',
    ),
  Bun: (file) => besideFile(file, installed('.engines/bun/bin/bun'), '--no-install'),
  // With no permission at all.
  Deno: (file) =>
    besideFile(file, fromConda('deno', 'deno'), 'run', '--no-prompt', '--cached-only'),
  Chromium: (file) => inPage(openInChromium, file),
  Firefox: (file) => inPage(openInFirefox, file, 'dump'),
  JavaScriptCore: (file) => inJavaScriptCore(file),
};
