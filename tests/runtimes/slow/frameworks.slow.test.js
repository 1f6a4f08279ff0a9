// Frameworks that trace files or load routes lazily, with the recipes of docs/runtimes.md.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { installApplication, PASSED } from '../application.js';
import { runWorker } from '../engines.js';
import { reporting } from '../outcome.js';
import { recipe } from '../recipes.js';
import { env, installedSlow, outputOf } from '../tools.js';

const FIRST_CALL = `import { getPublicKey } from 'attested-secp256k1';
  function firstCall() {
    try {
      return { length: getPublicKey(new Uint8Array(32).fill(1)).length };
    } catch ({ code, message }) {
      return { code, message };
    }
  }`;

const refusal = (text) => ({ code: 'ERR_RUNTIME', message: expect.stringMatching(text) });

/** Starts Node with `args` for this test, and returns a function that gets JSON from a path. */
async function startServer(cwd, ...args) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const variables = { ...env, HOST: '127.0.0.1', PORT: String(port) };
  const server = spawn(process.execPath, args, { cwd, env: variables, stdio: 'ignore' });
  onTestFinished(() => server.kill());
  const get = (path) => fetch(`http://127.0.0.1:${port}${path}`);
  await vi.waitFor(() => get('/absent'), { timeout: 120_000, interval: 250 });
  return async (path) => (await get(path)).json();
}

describe('Nitro, as in Nuxt', () => {
  const build = (folder, preset) =>
    outputOf(folder, installedSlow('.bin/nitro'), 'build', '--preset', preset);

  test('the traced server has every entry', async () => {
    const folder = await installApplication({
      'routes/index.js': `import main from '../program.mjs';
        export default defineEventHandler(() => main());`,
    });
    await build(folder, 'node-server');
    await rm(join(folder, 'node_modules'), { recursive: true });
    const get = await startServer(folder, '.output/server/index.mjs');
    expect(await get('/')).toEqual(PASSED);
  });

  test.each([
    ['is refused without the recipe', false, refusal(/Cloudflare.*statically/)],
    ['works with the recipe', true, { length: 33 }],
  ])('on Cloudflare, a route %s', async (_, hasRecipe, expected) => {
    const folder = await installApplication({
      'routes/index.js': `${FIRST_CALL} export default defineEventHandler(firstCall);`,
      'nitro.config.js': "export default { compatibilityDate: '2025-06-01' };",
      ...(hasRecipe && { 'plugins/secp256k1.js': recipe('server/plugins/secp256k1.js') }),
    });
    await build(folder, 'cloudflare-module');
    const modules = {
      'test.mjs': `import worker from './index.mjs';
        const main = async (env, context) =>
          (await worker.fetch(new Request('http://localhost/'), env, context)).json();
        export default { test: (_, env, context) => ${reporting('() => main(env, context)', 'console.log')} };`,
    };
    const output = join(folder, '.output/server');
    for (const name of await readdir(output, { recursive: true })) {
      if (name.endsWith('.mjs')) modules[name] = await readFile(join(output, name), 'utf8');
    }
    expect(await runWorker(modules, '2025-06-01')).toEqual(expected);
  });
});

test('Next.js: a route on the nodejs runtime has every entry, and an edge route builds', async () => {
  const folder = await installApplication({
    'app/recipe/route.js': recipe('app/sign/route.js'),
    'app/all/route.js': `import main from '../../program.mjs';
      export const dynamic = 'force-dynamic';
      export const GET = async () => Response.json(await main());`,
    'app/edge/route.js': `${FIRST_CALL}
      export const runtime = 'edge';
      export const GET = () => Response.json(firstCall());`,
  });
  for (const name of ['next', 'react', 'react-dom']) {
    await symlink(installedSlow(name), join(folder, 'node_modules', name));
  }
  // Turbopack follows no link out of its root.
  await writeFile(join(folder, 'next.config.js'), "module.exports = { turbopack: { root: '/' } };");
  const next = installedSlow('next/dist/bin/next');
  await outputOf(folder, process.execPath, next, 'build');
  const get = await startServer(folder, next, 'start', '--hostname', '127.0.0.1');
  expect(await get('/recipe')).toEqual({ valid: true });
  expect(await get('/all')).toEqual(PASSED);
  // Unlike Vercel's servers, its local sandbox compiles. restricted.test.js has one that does not.
  expect(await get('/edge')).toEqual({ length: 33 });
});
