// The check of V8's machine code, as a command. docs/constant-time.md says what it shows.
import { parseArgs } from 'node:util';
import { TARGET_HELP, TARGET_OPTIONS, readTargets } from '../constant-time/targets.js';
import { digestOf, runCommand } from '../support/command.js';
import { COMPILERS, NODES, runUnderValgrind } from './valgrind.js';

/** @import { Plan } from './plan.js' */
/** @import { Outcome } from './probe.js' */

const HELP = `Usage: npm run machine-code -- [OPTION...]

Runs every export that takes a secret under Valgrind, and counts the branches and addresses in V8's
machine code that depend on one. Each count must be that of the export's declared reveals.

${TARGET_HELP}
  --node WHICH    ${NODES.join(', ')} or a path; may be repeated (default: the first two)
  --compiler NAME ${Object.keys(COMPILERS).join(' or ')} (default: both)
  --json          one JSON object in place of the tables
  --help

Exit 0: exactly the declared reveals. Exit 1: another count. Exit 2: could not check.`;

const OPTIONS = /** @type {const} */ ({
  ...TARGET_OPTIONS,
  node: { type: 'string', multiple: true },
  compiler: { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean' },
});

/**
 * For each export, the counts of all its calls, in order.
 * @param {Plan} plan
 * @param {Outcome[]} outcomes
 * @param {string} compiler
 */
function summarise({ name, states }, outcomes, compiler) {
  const calls = states
    .flatMap(({ checks }) => checks)
    .map((check, i) => ({ ...check, ...outcomes[i] }));
  const stray = calls.find((call) => call.compiler !== compiler || !call.succeeded);
  if (stray) {
    const flaw = stray.succeeded ? `was not compiled by ${compiler}` : 'refused valid input';
    throw new Error(`in ${name}.wasm, ${stray.label} ${flaw}`);
  }
  return [...new Set(calls.map(({ label }) => label))].map((label) => {
    const own = calls.filter((call) => call.label === label);
    const [declared, reported] = [own.map((it) => it.declared), own.map((it) => it.reports)];
    return { binary: name, label, declared, reported, ok: `${declared}` === `${reported}` };
  });
}

/** @type {(label: string, ...cells: (string | number)[]) => string} */
const row = (label, ...cells) =>
  label.padEnd(44) + cells.map((it) => `${it}`.padStart(12)).join('');

/** @param {ReturnType<typeof summarise>[number]} summary */
function print({ binary, label, declared, reported, ok }) {
  const counts = [declared, reported].map((all) => [...new Set(all)].join('/'));
  console.log(row(`${binary}: ${label}`, declared.length, ...counts) + (ok ? '' : '  FAULT'));
}

await runCommand('machine-code', async () => {
  const { node = NODES, compiler, json, help, ...chosen } = parseArgs({ options: OPTIONS }).values;
  if (help) {
    console.log(HELP);
    return true;
  }
  const compilers = Object.keys(COMPILERS).filter((name) => name === (compiler ?? name));
  if (compilers.length === 0) throw new Error(`--compiler ${compiler}: no such compiler`);
  // Imported here, so that a missing `npm ci` is exit 2.
  const { controlPlan, planOf } = await import('./plan.js');
  const plans = (await readTargets(chosen)).map(planOf);
  const binaries = plans.map(({ name, bytes }) => ({ name, sha256: digestOf(bytes) }));
  if (!json) binaries.forEach(({ name, sha256 }) => console.log(`${name}.wasm, sha256 ${sha256}`));
  const all = [await controlPlan(), ...plans];

  const runs = node.flatMap((which) =>
    compilers.map((compiler) => {
      const { version, outcomes } = runUnderValgrind(which, compiler, all);
      const [control, ...rest] = all.map((plan, i) => summarise(plan, outcomes[i], compiler));
      if (!control.every(({ ok }) => ok)) {
        throw new Error(`Valgrind misjudged the planted leaks: ${JSON.stringify(control)}`);
      }
      if (!json) {
        console.log(`\n${row(`Node ${version}, ${compiler}`, 'calls', 'declared', 'reported')}`);
        [...rest.flat(), ...control].forEach(print);
      }
      return { node: version, compiler, exports: rest.flat() };
    }),
  );

  const faults = runs.flatMap(({ exports }) => exports).filter(({ ok }) => !ok).length;
  const ok = faults === 0;
  if (json) console.log(JSON.stringify({ ok, binaries, runs }));
  else
    console.log(ok ? '\nExactly the declared reveals depend on a secret.' : `\nFaults: ${faults}.`);
  return ok;
});
