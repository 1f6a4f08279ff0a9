// A copy of the crate, to mutate, build and test.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SWITCH } from './source.js';

/** @import { Mutant } from './source.js' */

const ORIGINAL = fileURLToPath(new URL('../../crate', import.meta.url));
const WORK = join(ORIGINAL, 'target/mutants');
const COPY = join(WORK, 'crate');

const CARGO = /** @type {const} */ ({
  cwd: COPY,
  encoding: 'utf8',
  maxBuffer: 2 ** 30,
  env: { ...process.env, CARGO_TARGET_DIR: join(WORK, 'target'), RUSTFLAGS: '-Awarnings' },
});

/** @param {string} file as in src/math/uint.rs */
export const read = (file) => readFileSync(join(COPY, file), 'utf8');

/** @type {(file: string, text: string) => void} */
export const write = (file, text) => writeFileSync(join(COPY, file), text);

/** @param {string[]} files */
export function copyCrate(files) {
  rmSync(COPY, { recursive: true, force: true });
  mkdirSync(COPY, { recursive: true });
  for (const name of ['Cargo.toml', 'Cargo.lock', 'src']) {
    cpSync(join(ORIGINAL, name), join(COPY, name), { recursive: true });
  }
  write('src/lib.rs', read('src/lib.rs') + SWITCH);
  // cargo-mutants passes over constructors and `Default`, but not when they are raw identifiers.
  for (const file of files) {
    write(
      file,
      read(file)
        .replace(/fn new\b/g, 'fn r#new')
        .replace(/ Default for /g, ' r#Default for '),
    );
  }
}

/** @param {string[]} modules of src/tests. Compiling no others saves time. */
export function keepOnlyTests(modules) {
  const outer = new Set(['secp256k1', 'support', ...modules.map((name) => name.split('/')[0])]);
  write('src/tests/mod.rs', [...outer].map((name) => `pub mod ${name};\n`).join(''));
  write(
    'src/tests/bulk/mod.rs',
    readFileSync(join(ORIGINAL, 'src/tests/bulk/mod.rs'), 'utf8').replace(
      /^mod (\w+);$/gm,
      (line, name) => (modules.includes(`bulk/${name}`) ? line : ''),
    ),
  );
}

/**
 * @param {string[]} files
 * @returns {(Mutant & { isExplained: boolean })[]}
 */
export function listMutants(files) {
  const only = files.map((file) => `--file=${file}`);
  /** @param {string[]} options */
  const list = (...options) =>
    execFileSync('cargo', ['mutants', '--list', ...options, ...only], CARGO);
  /** @type {Mutant[]} */
  const all = JSON.parse(list('--json', '--no-config'));
  const names = new Set(list('--line-col=true', `--config=${ORIGINAL}/mutants.toml`).split('\n'));
  return all.map((mutant, i) => ({ ...mutant, id: i + 1, isExplained: !names.has(mutant.name) }));
}

/** @typedef {{ file_name: string, line_start: number, is_primary: boolean, expansion?: { span: Place } }} Place */
/** @typedef {{ level: string, rendered: string, spans: Place[], children: Diagnostic[] }} Diagnostic */

/** @type {(place: Place) => Place[]} */
const withCallers = (place) => [
  place,
  ...(place.expansion ? withCallers(place.expansion.span) : []),
];

/** @returns the tests' program, or else each error with the lines that it points to */
export function build() {
  const args = ['test', '--no-run', '--lib', '--all-features', '--message-format=json'];
  const { stdout, stderr } = spawnSync('cargo', args, CARGO);
  const events = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const errors = events
    .map(({ message }) => /** @type {Diagnostic | undefined} */ (message))
    .flatMap((it) => (it?.spans.length && ['error', 'note'].includes(it.level) ? [it] : []))
    .map(({ rendered, spans }) => ({
      rendered,
      places: spans.filter((span) => span.is_primary).flatMap(withCallers),
    }));
  /** @type {string | undefined} */
  const program = events.find(({ executable }) => executable)?.executable;
  if (!program && errors.length === 0) throw new Error(`cargo failed:\n${stderr}`);
  return { program, errors };
}

/**
 * @param {string} program
 * @param {string[]} modules
 */
export function listTests(program, modules) {
  const filters = modules.map((name) => `tests::${name.replace('/', '::')}::`);
  const lines = execFileSync(program, ['--list', ...filters], { encoding: 'utf8' });
  return [...lines.matchAll(/^(\S+): test$/gm)].map(([, name]) => name);
}

/**
 * An endless loop is cut off by processor time, which waiting for a busy machine does not use up.
 * @param {string} program
 * @param {string} test
 * @param {number} id of the mutant to switch on, or 0
 * @param {number} limit in whole seconds
 */
export function runTest(program, test, id, limit) {
  // The hard limit is higher, since it would send SIGKILL.
  const script = `TIMEFORMAT=%U; time prlimit --cpu=${limit}:${limit + 1} --as=2000000000 --core=0 "$@" &>/dev/null`;
  const { status, stderr } = spawnSync('bash', ['-c', script, 'test', program, '--exact', test], {
    encoding: 'utf8',
    env: { PATH: process.env.PATH, MUTANT: String(id) },
  });
  // 101 is a failure, and the others are SIGABRT (no memory, or no stack), SIGSEGV and SIGXCPU.
  if (![0, 101, 134, 139, 152].includes(status ?? -1)) {
    throw new Error(`the machine ended ${test} (${status}), so the run shows nothing`);
  }
  return { passed: status === 0, seconds: Number(stderr.trim().split('\n').at(-1)) };
}
