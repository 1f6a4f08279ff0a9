#!/usr/bin/env node
// npm's solc as the command that forge runs, so that forge downloads no compiler.

import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import solc from 'solc';

const readImport = (path) => ({ contents: readFileSync(path, 'utf8') });

if (process.argv.includes('--version')) console.log(`Version: ${solc.version()}`);
else console.log(solc.compile(await text(process.stdin), { import: readImport }));
