import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { BINARIES } from '../../js/generated/binaries.js';
import { readBinary } from '../../tools/prove/binary.js';
import { CLAIMS, DOUBLES } from '../../tools/prove/claims.js';
import { Prover } from '../../tools/prove/prove.js';
import { REQUIRED } from '../../tools/prove/required.js';
import { FE } from '../../tools/prove/terms/field.js';
import { digestOf } from '../../tools/support/command.js';
import { testFaultsIn } from './faults.js';
import { insert, plant, shipped } from './plant.js';

const MAIN = fileURLToPath(new URL('../../tools/prove/main.js', import.meta.url));
const run = (...args) => spawnSync(process.execPath, [MAIN, ...args], { encoding: 'utf8' });

function runOn(bytes, ...args) {
  const path = join(mkdtempSync(join(tmpdir(), 'prove-')), 'a file.wasm');
  writeFileSync(path, bytes);
  return run('--wasm', path, ...args);
}

const bytes = shipped('secp256k1');
const binary = readBinary(bytes);
const prover = new Prover(binary);
const outcomeOf = (id) => prover.outcomes.find(({ claim }) => claim.id === id);
const indexOf = (id) => binary.functions.indexOf(outcomeOf(id).func);

beforeAll(() => {
  const ids = ['secp256k1 multiply', 'secp256k1 square', 'secp256k1 normalize'];
  prover.run(
    ids,
    CLAIMS.filter(({ id }) => ids.includes(id)),
  );
});

test('every binary has its list of claims', () => {
  expect(Object.keys(REQUIRED).sort()).toEqual(BINARIES.toSorted());
});

describe('the command', () => {
  test('proves a binary with a custom section, and with code that changes nothing', () => {
    const { func } = outcomeOf('secp256k1 multiply');
    const position = func.code.findIndex(({ name }) => name === 'i64.mul') + 1;
    // nop, i64.const 5, i64.add, i64.const 5, i64.sub
    const padded = insert(bytes, func, position, [0x01, 0x42, 5, 0x7c, 0x42, 5, 0x7d]);
    const changed = Buffer.concat([padded, Buffer.from([0, 5, 1, 120, 1, 2, 3])]);
    const { status, stdout } = runOn(changed, '--json');
    const { ok, binaries } = JSON.parse(stdout);
    expect([status, ok]).toEqual([0, true]);
    const [{ name, sha256, claims, notProved, functions }] = binaries;
    expect([name, sha256]).toEqual(['secp256k1', digestOf(changed)]);
    const listed = new Set([...claims, ...notProved].map((each) => each.function));
    expect(listed.size).toBe(functions);
    expect(notProved.map(({ exportedAs }) => exportedAs)).toContain('ecdsa_sign');
  });

  test('names the function and the claim, whether or not a fault hides the function', () => {
    const [rare, blunt] = ['secp256k1 multiply', 'secp256k1 square'];
    const first = plant('a bit that flips for one value of a word', bytes, binary, outcomeOf(rare));
    const square = { ...outcomeOf(blunt), func: first.binary.functions[indexOf(blunt)] };
    const position = square.func.code.findIndex(({ name }) => name === 'i64.store');
    // i64.const 1, i64.add
    const { status, stdout } = runOn(insert(first.bytes, square.func, position, [0x42, 1, 0x7c]));
    expect(status).toBe(1);
    expect(stdout).toContain(`NOT PROVED: function ${indexOf(rare)}, "${rare}"`);
    const hidden = `NOT PROVED: "${blunt}".*no function does this.* function .*\\b${indexOf(blunt)}\\b`;
    expect(stdout).toMatch(new RegExp(hidden));
    expect(stdout).toMatch(/NOT PROVED: "secp256k1 double".*it rests on "secp256k1 multiply"/);
  });

  test('exits 1 for a module with no functions', () => {
    const { status, stdout } = runOn(bytes.subarray(0, 8));
    expect(status).toBe(1);
    expect(stdout).toContain('no function does this');
  });

  test.each([
    ['text', () => runOn('not a binary'), /not valid WebAssembly/],
    ['an empty file', () => runOn(''), /not valid WebAssembly/],
    ['half a binary', () => runOn(bytes.subarray(0, 9000)), /not valid WebAssembly/],
    ['a missing file', () => run('--wasm', 'missing.wasm'), /cannot read .*missing\.wasm/],
    ['an unknown option', () => run('--fast'), /--fast/],
  ])('exits 2 for %s', (_, attempt, message) => {
    const { status, stdout, stderr } = attempt();
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
  });
});

describe('claims that are false', () => {
  test('multiply does not take factors of magnitude 8', () => {
    const { claim, func } = outcomeOf('secp256k1 multiply');
    const check = (t, F) => {
      const [a, b] = [F.any(), F.any()];
      F.equal(F.at(t.result(FE, F.given(a, 8), F.given(b, 8))), a.times(b));
    };
    expect(prover.prove({ ...claim, check }, func).reason).toBeDefined();
  });

  test.each([
    // f64.const 2^-1000, f64.mul, twice
    ['may be subnormal', Array(2).fill([0x44, 0, 0, 0, 0, 0, 0, 0x70, 0x01, 0xa2]).flat()],
    ['no rule for f64.sqrt', [0x9f]],
  ])('a double that %s', (reason, code) => {
    const { func } = outcomeOf('secp256k1 square');
    const position = func.code.findIndex(({ name }) => name === 'f64.mul') + 1;
    const changed = readBinary(insert(bytes, func, position, code));
    const outcome = new Prover(changed).prove(
      DOUBLES,
      changed.functions[indexOf('secp256k1 square')],
    );
    expect(outcome.reason).toContain(reason);
  });
});

const FEW = /k1 (square|normalize|montgomery|split|scan|add)$|odd digit/;
describe('secp256k1.wasm', () => testFaultsIn('secp256k1', (id) => FEW.test(id)));
