// Calls on every entry, with answers that come from other libraries or from a standard. Each file
// of questions/ adds some.

import { readdirSync } from 'node:fs';

export { ALIAS, questions } from './questions/ask.js';

const folder = new URL('questions/', import.meta.url);
for (const name of readdirSync(folder)) await import(/* @vite-ignore */ `./questions/${name}`);
