// Conditions that need a process of their own: a full stack, and built-ins that SES has replaced.

import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { run } from '../support/packed.js';

async function output(flags, name, ...args) {
  const program = fileURLToPath(new URL(`programs/${name}.js`, import.meta.url));
  return (await run(process.execPath, [...flags, program, ...args])).stdout.trim();
}

test.each([[[]], [['--no-opt']], [['--always-turbofan']]])(
  'a full stack leaves no key in memory, and an error with a code: %j',
  async (flags) => {
    const { faults, cutInside } = JSON.parse(
      await output(['--stack-size=200', ...flags], 'full-stack'),
    );
    expect(faults).toEqual([]);
    expect(cutInside).toBeGreaterThan(0);
  },
);

test.each(['loaded', 'lockdown'])('memory can grow with SES %s', async (mode) => {
  expect(await output([], 'ses', mode)).toBe('6 of 6');
});
