// Mutation testing, as crate/mutants runs it. docs/testing.md has the method.
import { runCommand } from '../support/command.js';
import { copyCrate, listMutants } from './crate.js';
import { TESTS_OF } from './files.js';
import { judgeMutants } from './judge.js';

/** @type {(file: string, ...cells: (string | number)[]) => string} */
const row = (file, ...cells) =>
  file.padEnd(36) + cells.map((cell) => `${cell}`.padStart(9)).join('');

await runCommand('mutants', async () => {
  const prefixes = process.argv.length > 2 ? process.argv.slice(2) : [''];
  const filesOf = (/** @type {string} */ prefix) =>
    Object.keys(TESTS_OF).filter((file) => file.startsWith(prefix));
  const unknown = prefixes.find((prefix) => filesOf(prefix).length === 0);
  if (unknown) throw new Error(`${unknown} is not in tools/mutants/files.js`);
  const files = [...new Set(prefixes.flatMap(filesOf))].map((file) => `src/${file}`);

  const counts = new Map(files.map((file) => [file, { caught: 0, unviable: 0, survived: 0 }]));
  let surprises = 0;
  // A switch in the arithmetic would slow down every other test, so that has a build to itself.
  const isArithmetic = (/** @type {string} */ file) => /^src\/math\/|field\.rs$/.test(file);
  for (const group of [files.filter((file) => !isArithmetic(file)), files.filter(isArithmetic)]) {
    if (group.length === 0) continue;
    copyCrate(group);
    for (const [{ file, name, isExplained }, verdict] of judgeMutants(listMutants(group))) {
      /** @type {Record<string, number>} */ (counts.get(file))[verdict]++;
      if (isExplained === (verdict === 'survived')) continue;
      console.log(`${isExplained ? `explained, but ${verdict}` : 'not explained'}: ${name}`);
      surprises++;
    }
  }

  console.log(row('file', 'mutants', 'caught', 'unviable', 'survived'));
  for (const [file, { caught, unviable, survived }] of counts) {
    console.log(row(file, caught + unviable + survived, caught, unviable, survived));
  }
  return surprises === 0;
});
