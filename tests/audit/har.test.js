// Bodies that a browser left out or cut.
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { seededRandom } from '../support/random.js';
import { expectAttested, expectUndecided, verify } from './command.js';
import { brotli } from './containers.js';
import { ALTERED, asBase64, asText, harEntry, scriptWith } from './inputs.js';
import { WASM, writeFile } from './release.js';

const [GENUINE, OTHER] = ['https://shop.example/a.js', 'https://shop.example/other'];
const MIB = 2 ** 20;

function visit(...entries) {
  entries.unshift(harEntry(GENUINE, asText(scriptWith(WASM))));
  const log = { version: '1.2', creator: { name: 'Firefox' }, entries };
  return verify(writeFile('a.har', JSON.stringify({ log })));
}

/** Firefox counts bytes as sent, puts zeros for those past its limit, and then unpacks. */
function fromFirefox(
  fillerBytes,
  wasm,
  { gzip = false, limit = MIB, mimeType = 'text/javascript' },
) {
  const filler = Buffer.from(seededRandom('filler').bytes(fillerBytes / 2)).toString('hex');
  const script = Buffer.from(`${filler.replace(/.{64}/g, '$&;')};${scriptWith(wasm)}`);
  const sent = gzip ? gzipSync(script, { level: 1 }) : script;
  const kept = Buffer.from(sent).fill(0, Math.min(limit, sent.length));
  const body = gzip ? gunzipSync(kept, { finishFlush: constants.Z_SYNC_FLUSH }) : kept;
  const headers = gzip ? [{ name: 'Content-Encoding', value: 'gzip' }] : [];
  return harEntry(OTHER, { mimeType, size: sent.length, text: String(body) }, { headers });
}

test.each([
  ['whole', MIB, { limit: Infinity }, 1],
  ['cut', MIB, {}, 2],
  ['cut at a lower limit', 9998, { limit: 999 }, 2],
  ['cut, and not called a script', MIB, { mimeType: 'application/json' }, 2],
  ['compressed to under the limit', MIB, { gzip: true }, 1],
  ['compressed and cut', 2 * MIB, { gzip: true }, 2],
])("Firefox's body, %s", async (_, filler, options, exit) => {
  expect((await visit(fromFirefox(filler, ALTERED, options))).exit).toBe(exit);
  if (exit === 1) expectAttested(await visit(fromFirefox(filler, WASM, options)));
});

test('a script that compression made longer is whole', async () => {
  const headers = [{ name: 'content-encoding', value: 'gzip' }];
  expectAttested(await visit(harEntry(OTHER, { ...asText('f()'), size: 23 }, { headers })));
});

test.each([
  [/has no body/, harEntry(OTHER, { size: 9, mimeType: 'application/octet-stream' })],
  [/has no body/, harEntry(GENUINE, { size: 9, mimeType: 'text/javascript' })],
  [/only a range/, harEntry(OTHER, asText('f()'), { status: 206 })],
  [/is truncated/, harEntry(OTHER, { ...asBase64(Buffer.alloc(99, 1)), size: 999 })],
  [/loses bytes/, harEntry(OTHER, { text: String(brotli(scriptWith(ALTERED))) })],
])('exit 2 where %s: %#', async (cause, entry) => expectUndecided(await visit(entry), cause));

test('a picture or the answer to a beacon may be missing', async () => {
  const types = ['image/png', 'font/woff2', 'application/json', 'text/plain'];
  expectAttested(await visit(...types.map((mimeType) => harEntry(OTHER, { size: 9, mimeType }))));
});

test.each([
  [
    'a WebSocket',
    {
      ...harEntry(OTHER, {}, { status: 101 }),
      _webSocketMessages: [{ data: scriptWith(ALTERED) }],
    },
  ],
  ['a data: URL', harEntry(`data:application/wasm;base64,${ALTERED.toString('base64')}`, {})],
])('%s is searched', async (_, entry) =>
  expect((await visit(entry)).codes).toEqual(['altered-binary']),
);
