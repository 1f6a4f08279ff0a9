// The guide's recipes.

import { blocksOf } from '../consumers/pages.js';

export const GUIDE = 'migration/noble-curves.md';

/** The lines of package.json, by package manager. */
export const RECIPES = Object.fromEntries(
  blocksOf(GUIDE, 'json').map(({ heading, code }) => [heading, JSON.parse(code)]),
);

export const withDependencies = (recipe, dependencies) => ({
  ...recipe,
  dependencies: { ...recipe.dependencies, ...dependencies },
});
