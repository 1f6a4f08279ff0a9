// Counts who does the work, without touching either party.

import { Session } from 'node:inspector/promises';

/**
 * Call it before noble or the binary is loaded. It gives a function that reports, since its last
 * use, the calls to each export of the binary and noble's doublings of Weierstrass points. noble
 * cannot multiply a point, or build a table, without those.
 */
export async function watch() {
  let calls = {};
  const { Instance } = WebAssembly;
  WebAssembly.Instance = function (...args) {
    const instance = new Instance(...args);
    // Node and Yarn have binaries too.
    if (!instance.exports.ecdsa_sign) return instance;
    const members = Object.entries(instance.exports).map(([name, member]) => {
      if (typeof member !== 'function' || name.startsWith('__')) return [name, member];
      return [name, (...values) => ((calls[name] = (calls[name] ?? 0) + 1), member(...values))];
    });
    return { exports: Object.fromEntries(members) };
  };

  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true });

  return async () => {
    const { result } = await session.post('Profiler.takePreciseCoverage');
    const doublings = result
      .filter(({ url }) => url.endsWith('/abstract/weierstrass.js'))
      .flatMap(({ functions }) => functions.filter(({ functionName }) => functionName === 'double'))
      .reduce((sum, { ranges }) => sum + ranges[0].count, 0);
    const report = { calls, doublings };
    calls = {};
    return report;
  };
}
