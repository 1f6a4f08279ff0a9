// The suite `single` on the newest Node, which tests/runtimes/install supplies.

import { execFileSync } from 'node:child_process';
import { installed } from '../../runtimes/tools.js';

export async function run() {
  const [, main, ...given] = process.argv;
  const args = given.map((arg) => (arg === 'single-newest' ? 'single' : arg));
  execFileSync(installed('.engines/node-newest/bin/node'), [main, ...args], { stdio: 'inherit' });
}
