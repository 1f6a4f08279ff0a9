// Usage: node count-tests.js STEP RESULTS-FOLDER EXIT-STATUS
// Prints "PASSED FAILED SKIPPED" for a step of ci/test.
import { readFileSync } from 'node:fs';

const [step, folder, status] = process.argv.slice(2);

/** @param {string} extension */
const read = (extension) => readFileSync(`${folder}/${step}.${extension}`, 'utf8');

/** @param {RegExp} summary a line of the log, with the three counts of one suite */
const sumOf = (summary) =>
  [...read('log').matchAll(summary)].reduce(
    (sums, line) => sums.map((sum, i) => sum + Number(line[i + 1])),
    [0, 0, 0],
  );

/** @type {Record<string, () => number[]>} */
const RUNNERS = {
  'cargo-test': () => sumOf(/^test result: .*? (\d+) passed; (\d+) failed; (\d+) ignored/gm),
  forge: () => sumOf(/^Suite result: .*? (\d+) passed; (\d+) failed; (\d+) skipped/gm),
  vitest() {
    const report = JSON.parse(read('json'));
    const { numPassedTests: passed, numFailedTests: failed, numTotalTests: all } = report;
    return [passed, failed, all - passed - failed];
  },
  playwright() {
    const { expected, unexpected, flaky, skipped } = JSON.parse(read('json')).stats;
    return [expected, unexpected + flaky, skipped];
  },
};

function count() {
  const succeeded = status === '0';
  // Installing is no test, but failing to install is a failure.
  if (!(step in RUNNERS))
    return succeeded ? [step.startsWith('install-') ? 0 : 1, 0, 0] : [0, 1, 0];
  try {
    const [passed, failed, skipped] = RUNNERS[step]();
    // A runner can fail outside any test, as when a file does not compile, or find no tests.
    return [passed, failed || (succeeded && passed > 0 ? 0 : 1), skipped];
  } catch {
    return [0, 1, 0];
  }
}

console.log(count().join(' '));
