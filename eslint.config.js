import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['js/generated/', 'dist/', '**/target/', 'test-results/', 'result/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  {
    // The library runs in browsers and bare engines, and builds for ES2020 with no polyfill.
    files: ['js/**'],
    ignores: ['js/cli/**', 'js/audit/**', 'js/page/**'],
    languageOptions: { ecmaVersion: 2020, globals: { FinalizationRegistry: 'readonly' } },
    rules: {
      'no-restricted-globals': ['error', 'TextEncoder', 'TextDecoder', 'Buffer', 'process'],
      'no-restricted-imports': ['error', { patterns: [{ regex: '^[^.]' }] }],
    },
  },
  {
    // These are packages of their own, which import ours and noble by name.
    files: ['js/noble/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex: '^node:' }] }] },
  },
];
