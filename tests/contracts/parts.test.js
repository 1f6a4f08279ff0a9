// What the libraries offer beyond the published contracts.

import { concatHex, toHex } from 'viem';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { hasVectors, readRsp } from '../support/vectors.js';
import { startChain, tableCode } from './chain.js';
import { compile } from './compiled.js';
import { timesG } from './p256-claims.js';

let chain, parts;
beforeAll(async () => {
  chain = await startChain('cancun');
  parts = await chain.contract(compile(['tests/contracts/solidity/Parts.sol']).Parts);
});
afterAll(() => chain.stop());

test.skipIf(!hasVectors)("Sha512 gives NIST's digests", async () => {
  const records = readRsp('nist-sha2/SHA512ShortMsg.rsp').filter(({ MD }) => MD);
  expect(records).toHaveLength(129);
  const hash = ({ Len, Msg }) =>
    parts.call('sha512', [`0x${Msg.slice(0, Len / 4)}`]).then(concatHex);
  expect(await Promise.all(records.map(hash))).toEqual(records.map(({ MD }) => `0x${MD}`));
});

test("P256Table.publicKey reads a table's key, and no other contract's bytes", async () => {
  const key = timesG(7n);
  const code = tableCode(key.toBytes());
  const keyIn = async (bytes) => parts.call('tableKey', [await chain.place(toHex(bytes))]);
  expect(await keyIn(code)).toEqual([true, key.x, key.y]);
  expect(await keyIn(code.with(1, 2))).toEqual([false, 0n, 0n]);
});
