// npm run bench -- [--json] [--rounds N] [--only TEXT] [SUITE...]
// A suite is a file in suites/ that exports `async function run(bench)`; see harness.js.

import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { createBench } from './harness.js';

const suites = readdirSync(new URL('suites', import.meta.url))
  .filter((file) => file.endsWith('.js'))
  .map((file) => file.slice(0, -'.js'.length));

const USAGE = `Usage: npm run bench -- [--json] [--rounds N] [--only TEXT] [SUITE...]

Suites: ${suites.join(', ')} (default: all).
--json prints one object a line. --only keeps the rows whose names contain TEXT.`;

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        json: { type: 'boolean' },
        rounds: { type: 'string' },
        only: { type: 'string' },
        help: { type: 'boolean' },
      },
    });
    const unknown = positionals.find((name) => !suites.includes(name));
    if (unknown !== undefined) throw new Error(`there is no suite ${JSON.stringify(unknown)}`);
    if (!/^[1-9]\d*$/.test(values.rounds ?? '1')) throw new Error('--rounds must be 1 or more');
    return { ...values, chosen: positionals.length > 0 ? positionals : suites };
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}

const { json, rounds, only, help, chosen } = readArguments();
if (help) {
  console.log(USAGE);
} else if (chosen.length === 1) {
  const [suite] = chosen;
  if (!json) console.log(`\n# ${suite}: Node ${process.version}, ${cpus()[0]?.model}`);
  const { run } = await import(`./suites/${suite}.js`);
  await run(createBench({ suite, json, only, rounds: rounds && Number(rounds) }));
} else {
  // A process for each, so that one suite's heap and compiled code do not colour the next.
  const flags = [
    ...(json ? ['--json'] : []),
    ...(rounds ? ['--rounds', rounds] : []),
    ...(only ? ['--only', only] : []),
  ];
  for (const suite of chosen) {
    const args = [fileURLToPath(import.meta.url), ...flags, suite];
    if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
  }
}
