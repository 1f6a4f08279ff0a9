// Runs every `js` block of the README and docs/ as an ES module, against the packed package.

import { beforeAll, expect, test } from 'vitest';
import { installPacked, root } from '../support/packed.js';
import { blocksIn, runExample } from './examples.js';

const blocks = blocksIn(root);
const examples = blocks.filter(({ mark }) => mark === '');

let project;
beforeAll(async () => {
  project = await installPacked();
});

test('there are examples, and those that are not run here are marked in a known way', () => {
  expect(examples.length).toBeGreaterThan(0);
  expect(blocks.filter(({ mark }) => !['', 'browser', 'fragment'].includes(mark))).toEqual([]);
});

test.each(examples.map((example) => [example.place, example]))('%s', (_, example) =>
  expect(runExample(project, example)).resolves.toBeDefined(),
);
