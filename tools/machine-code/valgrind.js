// One process under Valgrind, for all plans: starting it is most of the cost.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { toHex } from '../support/hex.js';

/** @import { Plan } from './plan.js' */
/** @import { Outcome } from './probe.js' */

/** @type {Record<string, string[]>} V8's flags for using only that compiler. */
export const COMPILERS = {
  Liftoff: ['--liftoff', '--no-wasm-tier-up', '--no-wasm-dynamic-tiering'],
  TurboFan: ['--no-liftoff'],
};

/** The versions that `install` supplies. */
export const NODES = ['20', 'newest'];

const MEMCHECK = [
  '--log-file=/dev/null',
  '--error-limit=no',
  '--leak-check=no',
  '--read-inline-info=no',
  '--num-callers=1',
  // V8 writes the code that it then runs.
  '--smc-check=all-non-file',
];

/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

/**
 * @this {Record<string, unknown>}
 * @param {string} name
 * @param {unknown} value
 */
function withHex(name, value) {
  const original = this[name]; // a Buffer has turned itself into JSON by now
  return original instanceof Uint8Array ? { hex: toHex(original) } : value;
}

/**
 * @param {string} node one of `NODES`, or a path
 * @param {string} compiler
 * @param {Plan[]} plans
 * @returns {{ version: string, outcomes: Outcome[][] }} for each plan, one for each check
 */
export function runUnderValgrind(node, compiler, plans) {
  const program = NODES.includes(node) ? beside(`target/node-${node}`) : node;
  if (!existsSync(program)) throw new Error(`there is no ${program}`);
  const flags = ['--single-threaded', '--allow-natives-syntax', ...COMPILERS[compiler]];
  const { error, status, signal, stdout, stderr } = spawnSync(
    'valgrind',
    [...MEMCHECK, program, ...flags, beside('probe.js')],
    // Valgrind does not see what io_uring writes, and would take it for a secret.
    {
      input: JSON.stringify(plans, withHex),
      encoding: 'utf8',
      env: { ...process.env, UV_USE_IO_URING: '0' },
    },
  );
  if (status === 0) return JSON.parse(stdout);
  throw new Error(`${program} failed under Valgrind (${signal ?? status ?? error}):\n${stderr}`);
}
