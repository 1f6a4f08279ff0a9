// The `js` blocks of a manual, and how to run one.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { root, run } from '../support/packed.js';
import { pagesIn } from './pages.js';

/** Each has its `place`, its `source`, and the `mark` after the fence's language. */
export const blocksIn = (checkout) =>
  pagesIn(checkout).flatMap((page) => {
    const text = readFileSync(join(checkout, page), 'utf8');
    return [...text.matchAll(/^ *```(?:js|javascript|mjs)\b *(.*)\n([^]*?)^ *```$/gm)].map(
      (match) => ({
        place: `${page}:${text.slice(0, match.index).split('\n').length}`,
        mark: match[1],
        source: match[2],
      }),
    );
  });

/** Links in the other libraries that an example imports, from wherever the tests install them. */
async function linkImports(project, source) {
  const homes = ['.', ...readdirSync(join(root, 'tests')).map((name) => `tests/${name}`)];
  for (const [, name] of source.matchAll(
    /(?:from |import\(|require\()'((?:@[\w.-]+\/)?\w[\w.-]*)['/]/g,
  )) {
    const link = join(project, 'node_modules', name);
    const target = homes.map((home) => join(root, home, 'node_modules', name)).find(existsSync);
    if (!target || existsSync(link)) continue;
    await mkdir(dirname(link), { recursive: true });
    await symlink(target, link);
  }
}

/** Runs it as an ES module of `project`, and resolves to what it printed. */
export async function runExample(project, { place, source }) {
  await linkImports(project, source);
  const file = join(project, `${place.replace(/\W/g, '-')}.mjs`);
  await writeFile(file, source);
  return (await run(process.execPath, [file], { cwd: project })).stdout;
}
