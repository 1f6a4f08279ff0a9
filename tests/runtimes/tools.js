// Where `npm ci` and ./install put this folder's programs, and how to run them.

import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run } from '../support/packed.js';

export function installed(path) {
  const file = fileURLToPath(new URL(`node_modules/${path}`, import.meta.url));
  if (existsSync(file)) return file;
  throw new Error(`${file} is missing: in tests/runtimes, run "npm ci && ./install"`);
}

/** The same for the heavy tools, which only ci/test-all installs. */
export function installedSlow(path) {
  const file = fileURLToPath(new URL(`slow/node_modules/${path}`, import.meta.url));
  if (existsSync(file)) return file;
  throw new Error(`${file} is missing: in tests/runtimes/slow, run "npm ci"`);
}

// A test runner's NODE_ENV would change what the bundlers and Jest do by default.
export const env = {
  ...process.env,
  NODE_ENV: undefined,
  NO_COLOR: '1',
  DENO_NO_UPDATE_CHECK: '1',
  DO_NOT_TRACK: '1',
  NEXT_TELEMETRY_DISABLED: '1',
};

/** Returns both streams as one text. A failure's message holds them too. */
export async function outputOf(cwd, program, ...args) {
  const { stdout, stderr } = await run(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout + stderr;
}

/** Unlike `temporaryFolder`, it needs no test runner, so the benchmark can use it. */
export async function inScratchFolder(job) {
  const folder = await mkdtemp(join(tmpdir(), 'attested-secp256k1-engine-'));
  try {
    return await job(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
