// noble's own code runs where WebAssembly is missing or forbidden, and nowhere else.

import { createContext, runInContext } from 'node:vm';
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { base64 } from '../../js/generated/secp256k1.base64.js';
import { blocksOf } from '../consumers/pages.js';
import { thrownBy } from '../support/errors.js';
import { toHex } from '../support/hex.js';
import { run } from '../support/packed.js';
import { unpackedProject } from './project.js';
import { GUIDE } from './recipes.js';

const [example] = blocksOf(GUIDE, 'js');
const project = await unpackedProject({ 'example.js': example.code });

const key = new Uint8Array(32).fill(7);
const [publicKey, xOnly] = [secp256k1.getPublicKey(key), schnorr.getPublicKey(key)];
const signature = secp256k1.sign(key, key, { prehash: false });
const RAW = '{ prehash: false, lowS: true }';
const bytes = (value) => `Uint8Array.of(${value})`;

/** Expressions that multiply, and what they give. */
const OPERATIONS = {
  [`secp256k1.getPublicKey(${bytes(key)}).join()`]: publicKey.join(),
  [`secp256k1.verify(${[signature, key, publicKey].map(bytes)}, ${RAW})`]: true,
  // Too long for the shortcut, so that noble's verifier, which catches all errors, would answer.
  [`secp256k1.verify(${bytes(signature)}, new Uint8Array(9000), ${bytes(publicKey)}, ${RAW})`]: false,
  [`secp256k1.utils.isValidPublicKey(${bytes(publicKey)})`]: true,
  [`secp256k1.Point.BASE.multiply(0x${toHex(key)}n).toHex()`]: toHex(publicKey),
  [`schnorr.verify(${[schnorr.sign(key, key), key, xOnly].map(bytes)})`]: true,
  [`schnorr.sign(${[key, key, key].map(bytes)}).join()`]: schnorr.sign(key, key, key).join(),
};

/** Makes a realm in which WebAssembly is as the name says. */
const REALMS = {
  allowed: (globals) => createContext(globals),
  forbidden: (globals) => createContext(globals, { codeGeneration: { wasm: false } }),
  missing(globals) {
    const context = createContext(globals);
    runInContext('delete globalThis.WebAssembly', context);
    return context;
  },
};

describe.each([1, 2])('version %s, bundled for a browser', (major) => {
  const contents = `import * as all from 'attested-secp256k1-noble-v${major}/secp256k1.js'; Object.assign(globalThis, all);`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: project },
    bundle: true,
    write: false,
  }).outputFiles;

  function start(kind, script = text) {
    const context = REALMS[kind]({ TextEncoder });
    runInContext(script, context);
    return (code) => runInContext(code, context);
  }

  function expectEachThrows(evaluate, code) {
    for (const operation of [...Object.keys(OPERATIONS), 'backend()']) {
      expect(thrownBy(() => evaluate(operation)).code, operation).toBe(code);
    }
  }

  describe.each(Object.keys(REALMS))('where WebAssembly is %s', (kind) => {
    test('it works, says which code runs, and then obeys a wrong pin', async () => {
      const evaluate = start(kind);
      expect(Object.keys(OPERATIONS).map(evaluate)).toEqual(Object.values(OPERATIONS));
      expect(evaluate('backend()')).toBe(kind === 'allowed' ? 'wasm' : 'noble');
      await expect(evaluate("init({ sha256: '0'.repeat(64) })")).rejects.toThrow('the pin is');
      expectEachThrows(evaluate, 'ERR_INTEGRITY');
    });

    test('an altered binary throws', () => {
      const altered = text.replace(base64, `${base64.slice(0, 999)}AAAA${base64.slice(1003)}`);
      expect(altered).not.toBe(text);
      expectEachThrows(start(kind, altered), 'ERR_INTEGRITY');
    });
  });

  test.each(['Module', 'Instance'])('a %s that finds no memory throws', (name) => {
    const starved = `WebAssembly.${name} = function () { throw new RangeError('Out of memory'); };`;
    expectEachThrows(start('allowed', starved + text), 'ERR_RUNTIME');
  });

  test('a policy is asked only once', () => {
    const counted =
      'var asked = 0; WebAssembly.Module = function () { asked++; throw new WebAssembly.CompileError(); };';
    const evaluate = start('allowed', counted + text);
    Object.keys(OPERATIONS).forEach(evaluate);
    expect(evaluate('[backend(), asked].join()')).toBe('noble,1');
  });
});

test.each([
  [[], 'wasm'],
  [['--jitless'], 'noble'],
])("the guide's example, in Node with %j", async (flags, backend) => {
  const { stdout } = await run(process.execPath, [...flags, 'example.js'], { cwd: project });
  expect(stdout).toBe(`${backend}\n`);
});
