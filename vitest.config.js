import { configDefaults, defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.js'],
    // ci/test-all sets TEST_ALL.
    exclude: [...configDefaults.exclude, ...(process.env.TEST_ALL ? [] : ['**/*.slow.test.js'])],
    // No test measures time, so these only end a hang, and allow for a starved machine.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // The default leaves a core free, which on two cores means one file at a time.
    maxWorkers: '100%',
    globalSetup: 'tests/support/run-folder.js',
    // Node itself loads the library, as it does for users, and at full speed.
    server: { deps: { external: [/\/js\/(?!.*\.test\.js$).*\.js$/] } },
  },
});
