// Time and memory of each batch call at 100,000 and 1,000,000 items, each in a new process. All of
// it takes three minutes: `--only "100000 items"` takes 20 seconds.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const PROGRAM = fileURLToPath(new URL('../long-batch.js', import.meta.url));

export async function run(bench) {
  const rows = [];
  for (const call of ['verifyMany', 'recoverMany', 'schnorrVerifyMany', 'multiScalarMul']) {
    for (const count of [100_000, 1_000_000].filter((each) =>
      bench.wants(`${call}, ${each} items`),
    )) {
      const output = execFileSync(process.execPath, ['--expose-gc', PROGRAM, call, `${count}`]);
      rows.push({ call, count, ...JSON.parse(output) });
    }
  }
  const lines = rows.map(({ call, count, microseconds, peakBytes, resultBytes }) => {
    const perItem = [peakBytes, resultBytes].map((bytes) => Math.max(0, Math.round(bytes / count)));
    return `| \`${call}\` | ${[count.toLocaleString('en'), microseconds.toFixed(1), ...perItem].join(' | ')} |`;
  });
  const header = '| Call | Items | CPU µs an item | Peak bytes an item | Of the result |';
  bench.report('Long batches', [header, `| --- ${'| --: '.repeat(4)}|`, ...lines].join('\n'), {
    rows,
  });
}
