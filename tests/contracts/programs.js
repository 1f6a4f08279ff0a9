// Foundry's programs, as npm installed them in this folder.

import { fileURLToPath } from 'node:url';

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const foundry = (name) => here(`node_modules/@foundry-rs/${name}-linux-amd64/bin/${name}`);

export const ANVIL = foundry('anvil');
export const FORGE = foundry('forge');
