// The comparison with native libsecp256k1, as a command. docs/testing.md says what it covers.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { BINARIES } from '../../js/generated/binaries.js';
import { digestOf, runCommand, shippedPath } from '../support/command.js';
import { Difference, createTally } from './tally.js';

const HELP = `Usage: npm run differential -- [--cases COUNT] [--json]

Runs boundary-heavy cases of each scheme through the shipped binaries and native libsecp256k1, or for
P-256 and Ed25519 OpenSSL. A case is one result compared; the default is ten million. Run
tools/native/install first, and set SEED for other cases.

Exit 0: all agree. Exit 1: one differs, and is printed. Exit 2: could not run.`;

const OPTIONS = /** @type {const} */ ({
  cases: { type: 'string', default: '10000000' },
  json: { type: 'boolean' },
  help: { type: 'boolean' },
});

const CASES_BETWEEN_REPORTS = 500_000;

/** @type {(name: string, ...cells: (string | number)[]) => string} */
const row = (name, ...cells) =>
  name.padEnd(28) + cells.map((cell) => cell.toLocaleString('en').padStart(12)).join('');

await runCommand('differential', async () => {
  const { cases, json, help } = parseArgs({ options: OPTIONS }).values;
  if (help) {
    console.log(HELP);
    return true;
  }
  if (!/^[1-9]\d*$/.test(cases)) throw new Error(`--cases must be 1 or more, got ${cases}`);
  const binaries = BINARIES.map((name) => ({
    name,
    sha256: digestOf(readFileSync(shippedPath(name))),
  }));
  // Imported here, so that a missing peer is exit 2.
  const [{ version }, { runCases }] = [
    await import('../native/index.js'),
    await import('./run.js'),
  ];
  const peers = `libsecp256k1 ${version} and OpenSSL ${process.versions.openssl}`;
  if (!json) binaries.forEach(({ name, sha256 }) => console.log(`${name}.wasm, sha256 ${sha256}`));

  const tally = createTally();
  let difference;
  try {
    const cycles = runCases(tally, Number(cases));
    for (let next = CASES_BETWEEN_REPORTS; !cycles.next().done;) {
      if (json || tally.cases < next) continue;
      console.error(`${next.toLocaleString('en')} agree`);
      next += CASES_BETWEEN_REPORTS;
    }
  } catch (error) {
    if (!(error instanceof Difference)) throw error;
    difference = error.message;
  }

  const { operations } = tally;
  if (json) {
    const report = { ok: !difference, difference, peers, binaries, cases: tally.cases, operations };
    console.log(JSON.stringify(report));
    return !difference;
  }
  console.log(`\n${row('operation', 'cases', 'refused')}`);
  for (const [name, counts] of Object.entries(operations).sort()) {
    console.log(row(name, counts.cases, counts.refused));
  }
  const total = tally.cases.toLocaleString('en');
  console.log(difference ? `\nDIFFERENT: ${difference}` : `\nAll ${total} agree with ${peers}.`);
  return !difference;
});
