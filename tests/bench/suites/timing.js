// Whether time depends on a key, or on the doubles in the field. docs/constant-time.md has the method.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { engines } from '../../runtimes/engines.js';
import { inScratchFolder } from '../../runtimes/tools.js';
import { binaryWithFieldLoops } from '../timing/field.js';
import { THRESHOLD } from '../timing/welch.js';

const PROGRAM = fileURLToPath(new URL('../timing/program.js', import.meta.url));

/** For each test of the field. `--rounds` multiplies it. */
const MILLISECONDS = 250;

function lineOf({ name, isControl, samples, t, resolution }) {
  const verdicts = isControl ? ['NOT SEEN: too noisy to judge', 'seen'] : ['', 'LEAK'];
  return (
    `  ${name.padEnd(34)}${String(samples).padStart(8)} samples   t = ${t.toFixed(1).padStart(6)}` +
    `   resolves ${(100 * resolution).toFixed(2)}%   ${verdicts[Number(Math.abs(t) > THRESHOLD)]}`
  ).trimEnd();
}

export const run = (bench) =>
  inScratchFolder(async (folder) => {
    const file = join(folder, 'timing.mjs');
    await writeFile(
      file,
      `import { timeAll } from ${JSON.stringify(PROGRAM)};
      export default () => timeAll([${binaryWithFieldLoops()}], ${MILLISECONDS * (bench.rounds ?? 1)});`,
    );
    for (const name of ['this Node', 'Chromium', 'Firefox', 'JavaScriptCore'].filter(bench.wants)) {
      const results = await engines[name](file);
      bench.report(`Welch's t in ${name}`, results.map(lineOf).join('\n'), { results });
    }
  });
