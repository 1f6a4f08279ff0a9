// What shows that an override has worked.

import { cp, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from 'vitest';
import { temporaryFolder } from '../support/packed.js';
import { consumers, outputOf, programs } from './project.js';

/** What `use.js` prints for these libraries with no override. */
export async function withoutOverride(...names) {
  const folder = await temporaryFolder({ 'package.json': '{ "type": "module" }' });
  await symlink(join(consumers, 'node_modules'), join(folder, 'node_modules'), 'dir');
  await cp(programs, join(folder, 'programs'), { recursive: true });
  return outputOf(folder, 'programs/use.js', 'watched', ...names);
}

/** The results are the same, the binary made a key or signed, and noble multiplied nothing. */
export function expectOnBinary({ results, work }, reference) {
  for (const name of Object.keys(results)) {
    expect(results[name], name).toEqual(reference.results[name]);
    expect(work[name].doublings, name).toBe(0);
    const { public_key_create: keys, ecdsa_sign: signatures } = work[name].calls;
    expect(keys ?? signatures, name).toBeGreaterThan(0);
  }
  expect(Object.keys(results)).not.toEqual([]);
}
