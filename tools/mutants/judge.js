// Finds out, for each mutant, whether a test catches it.
import { build, keepOnlyTests, listTests, read, runTest, write } from './crate.js';
import { TESTS_OF } from './files.js';
import { switchableBody, withMutant, withSwitches } from './source.js';

/** @import { Mutant } from './source.js' */

/** @typedef {'caught' | 'unviable' | 'survived'} Verdict */
/** @typedef {{ name: string, seconds: number }} Test */

const LONGEST_TEST_SECONDS = 3600;

/** @param {string} file as in src/math/uint.rs */
const modulesOf = (file) => TESTS_OF[file.slice('src/'.length)];

/**
 * Checks that a file's tests pass with no mutant, and puts the quickest first.
 * @param {string} program
 * @param {string} file
 * @param {Map<string, number>} known the seconds of those that have been run
 * @returns {Test[]}
 */
function testsOf(program, file, known) {
  const tests = listTests(program, modulesOf(file)).map((name) => {
    if (!known.has(name)) {
      const { passed, seconds } = runTest(program, name, 0, LONGEST_TEST_SECONDS);
      if (!passed) throw new Error(`${name} fails with no mutant`);
      known.set(name, seconds);
    }
    return { name, seconds: Number(known.get(name)) };
  });
  if (tests.length === 0) throw new Error(`${file} has no tests`);
  return tests.sort((a, b) => a.seconds - b.seconds);
}

/** @type {(program: string, tests: Test[], id: number) => Verdict} */
function verdictOf(program, tests, id) {
  // A busy machine stretches processor time too, hence the margin.
  const passes = (/** @type {Test} */ { name, seconds }) =>
    runTest(program, name, id, Math.ceil(0.5 + 5 * seconds)).passed;
  return tests.every(passes) ? 'survived' : 'caught';
}

/**
 * Builds with all the mutants, dropping those that errors point to until it compiles.
 * @param {Map<string, string>} texts
 * @param {(Mutant & { body: number[] })[]} mutants
 */
function buildSwitched(texts, mutants) {
  const unviable = new Set();
  for (;;) {
    const idsOfLines = new Map();
    for (const [file, text] of texts) {
      const own = mutants.filter((it) => it.file === file && !unviable.has(it.id));
      const { source, idOfLine } = withSwitches(text, own);
      write(file, source);
      idsOfLines.set(file, idOfLine);
    }
    const { program, errors } = build();
    if (program) return { program, unviable };
    const blamed = errors.flatMap(({ places }) =>
      places.flatMap((place) => idsOfLines.get(place.file_name)?.[place.line_start - 1] ?? []),
    );
    if (blamed.length === 0) throw new Error(`no mutant is to blame for:\n${errors[0].rendered}`);
    blamed.forEach((id) => unviable.add(id));
  }
}

/**
 * @template {Mutant} Listed
 * @param {Listed[]} mutants
 * @returns {Generator<[Listed, Verdict]>}
 */
export function* judgeMutants(mutants) {
  const files = [...new Set(mutants.map(({ file }) => file))];
  const texts = new Map(files.map((file) => [file, read(file)]));
  const placed = mutants.map((mutant) => {
    const neighbours = mutants.filter(({ file }) => file === mutant.file);
    return { ...mutant, body: switchableBody(read(mutant.file), mutant, neighbours) };
  });
  const switched = placed.flatMap(({ body, ...mutant }) => (body ? [{ ...mutant, body }] : []));

  keepOnlyTests(files.flatMap(modulesOf));
  const { program, unviable } = buildSwitched(texts, switched);
  const known = new Map();
  const tests = new Map(files.map((file) => [file, testsOf(program, file, known)]));
  const testsFor = (/** @type {string} */ file) => tests.get(file) ?? [];
  for (const [i, mutant] of mutants.entries()) {
    if (!placed[i].body) continue;
    const { id, file } = mutant;
    yield [mutant, unviable.has(id) ? 'unviable' : verdictOf(program, testsFor(file), id)];
  }

  // The others need a build each.
  texts.forEach((text, file) => write(file, text));
  for (const [file, text] of texts) {
    const own = mutants.filter((mutant, i) => mutant.file === file && !placed[i].body);
    if (own.length === 0) continue;
    keepOnlyTests(modulesOf(file));
    for (const mutant of own) {
      write(file, withMutant(text, mutant));
      const alone = build().program;
      yield [mutant, alone ? verdictOf(alone, testsFor(file), 0) : 'unviable'];
    }
    write(file, text);
  }
}
