// Which binaries and exports a command's options ask for.
import { readFileSync } from 'node:fs';
import { shippedPath } from '../support/command.js';
import { DESCRIBED_BINARIES, exportOf, loadDescription } from './description.js';

export const TARGET_OPTIONS = /** @type {const} */ ({
  binary: { type: 'string' },
  wasm: { type: 'string' },
  only: { type: 'string', multiple: true },
});

export const TARGET_HELP = `  --binary NAME   only this binary: ${DESCRIBED_BINARIES.join(', ')}
  --wasm PATH     another file in place of that binary (by default, of secp256k1)
  --only NAME     only this export; may be repeated`;

/** @param {{ binary?: string, wasm?: string, only?: string[] }} options */
export async function readTargets({ binary, wasm, only }) {
  const names = (binary ?? wasm) === undefined ? DESCRIBED_BINARIES : [binary ?? 'secp256k1'];
  const targets = await Promise.all(
    names.map(async (name) => {
      const description = await loadDescription(name);
      const labels = Object.keys(description.secretExports).filter(
        (label) => only?.includes(exportOf(label)) ?? true,
      );
      const bytes = new Uint8Array(readFileSync(wasm ?? shippedPath(name)));
      return { name, description, labels, bytes };
    }),
  );
  const found = targets.flatMap(({ labels }) => labels.map(exportOf));
  const unknown = only?.find((name) => !found.includes(name));
  if (unknown !== undefined) throw new Error(`--only ${unknown}: no such secret export`);
  return targets.filter(({ labels }) => labels.length > 0);
}

/** @typedef {Awaited<ReturnType<typeof readTargets>>[number]} Target */
