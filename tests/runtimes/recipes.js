import { root } from '../support/packed.js';
import { blocksIn } from '../package/examples.js';

/** The block of docs/runtimes.md whose first line is a comment that starts with `fileName`. */
export function recipe(fileName) {
  const block = blocksIn(root).find(
    ({ place, source }) =>
      place.startsWith('docs/runtimes.md') && source.startsWith(`// ${fileName}`),
  );
  if (!block) throw new Error(`docs/runtimes.md has no recipe for ${fileName}`);
  return block.source;
}
