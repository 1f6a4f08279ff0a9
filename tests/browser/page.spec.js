import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { expect, test as base } from '@playwright/test';
import { headline } from '../../js/audit/wording.js';
import {
  ALTERED,
  asBase64,
  harEntry,
  harOf,
  scriptWith,
  tarOf,
  wasmExporting,
} from '../audit/inputs.js';
import {
  builderFiles,
  bundleOf,
  makeKey,
  PACKAGE,
  PAGE,
  sha256,
  SOURCE,
  statementOf,
  under,
  WASM,
  writeFile,
  writeFiles,
} from '../audit/release.js';

const KEY = makeKey();
const BINARY = 'js/generated/secp256k1.wasm';
const release = (files = {}, builder = {}) =>
  writeFiles({
    ...PACKAGE,
    ...PAGE,
    ...under('attestations/', builderFiles({ key: KEY, ...builder })),
    ...files,
  });
const RELEASE = release();

const test = base.extend({
  /** Serves a release and opens its page. Any error or breach of the policy fails the test. */
  open: async ({ page }, use) => {
    const complaints = [];
    const servers = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (it) => it.type() === 'error' && complaints.push(it.text()));
    await use(async (root = RELEASE) => {
      const server = spawn(process.execPath, [join(root, 'js/page/serve.js')]);
      servers.push(server);
      const [url] = /http:\S+/.exec(await once(server.stdout, 'data'));
      const response = await page.goto(url);
      await expect(page.locator('#chain li')).toHaveCount(5);
      return { url, response, complaints };
    });
    for (const server of servers) server.kill();
    expect(complaints).toEqual([]);
  },
});

const states = (page) => page.locator('#chain .badge');
const verdict = (page) => page.locator('#verdict h3');
const choose = (page, name, contents) =>
  page.locator('#files').setInputFiles({ name, mimeType: 'a/b', buffer: Buffer.from(contents) });

test('shows which links it checked, and which it only read', async ({ page, open }) => {
  await open();
  const stated = 'stated, not checked';
  await expect(states(page)).toHaveText([
    stated,
    stated,
    'checked here',
    'signature checked',
    'checked here',
  ]);
  for (const text of [SOURCE, sha256(WASM), 'Consistent, signer unknown']) {
    await expect(page.locator('#chain')).toContainText(text);
  }
});

for (const [fault, link, cause, root] of [
  ['an altered binary', 2, 'No statement lists', () => release({ [BINARY]: ALTERED })],
  ['a bad signature', 3, 'does not match', () => release({}, { bundle: bundleOf({}, makeKey()) })],
  [
    'an altered binary that was signed again',
    4,
    sha256(WASM),
    () => release({ [BINARY]: ALTERED }, { statement: statementOf({ [BINARY]: ALTERED }) }),
  ],
]) {
  test(`${fault} breaks link ${link + 1}, and nothing runs`, async ({ page, open }) => {
    await open(root());
    await expect(states(page).nth(link)).toHaveText('broken');
    await expect(page.locator('#chain li').nth(link)).toContainText(cause);
    await expect(page.locator('#sign')).toBeDisabled();
    await expect(page.locator('#measure')).toBeDisabled();
  });
}

test('signs and verifies in both schemes, and notices an edit', async ({ page, open }) => {
  await open();
  const validity = page.locator('#validity');
  for (const [scheme, key] of Object.entries({ Schnorr: /^\w{64}$/, ECDSA: /^0[23]\w{64}$/ })) {
    await page.getByLabel('Scheme').selectOption(scheme);
    await expect(page.locator('#public-key')).toHaveValue(key);
    await expect(validity).toHaveText('valid');
    await page.getByLabel('Message').fill(`<b>${scheme}</b> ✓`);
    await expect(validity).toHaveText('not valid');
    await page.locator('#signature').fill('xyz');
    await expect(validity).toHaveText('the signature is not hex');
    await page.locator('#sign').click();
    await expect(validity).toHaveText('valid');
  }
});

test('charts the benchmark, with bars in proportion to the rates', async ({ page, open }) => {
  await open();
  await page.locator('#measure').click();
  await expect(page.locator('#progress')).toHaveText('Longer is faster.', { timeout: 150_000 });
  const rows = await page.locator('#chart .row').evaluateAll((all) =>
    all.map(({ children: [, bar, rate] }) => ({
      width: bar.getBoundingClientRect().width,
      rate: Number(rate.textContent.replaceAll(',', '')),
    })),
  );
  expect(rows).toHaveLength(7);
  for (const { width, rate } of rows) {
    expect(width / rows[0].width / (rate / rows[0].rate)).toBeCloseTo(1, 1);
  }
});

test('gives the verdict of the command', async ({ page, open }) => {
  await open();
  const har = (wasm) => harOf(harEntry('https://shop.example/a.wasm', asBase64(wasm)));
  for (const [name, contents, exit] of [
    ['a.wasm', WASM, 0],
    ['altered.wasm', ALTERED, 1],
    ['bundle.js', scriptWith(WASM), 0],
    ['stranger.wasm', wasmExporting(['sign']), 1],
    ['site.har', `\ufeff${har(WASM)}`, 0],
    ['altered.har', har(gzipSync(ALTERED)), 1],
    ['package.tgz', gzipSync(tarOf(under('package/', PACKAGE))), 0],
    ['edited.tgz', gzipSync(tarOf(under('package/', { ...PACKAGE, 'js/index.js': '' }))), 1],
    ['cut.wasm', WASM.subarray(0, 5000), 2],
  ]) {
    const args = [join(RELEASE, 'js/cli/main.js'), 'verify', '--json', name];
    const command = spawnSync(process.execPath, args, { cwd: writeFiles({ [name]: contents }) });
    expect(command.status, name).toBe(exit);
    const report = JSON.parse(command.stdout);
    await choose(page, name, contents);
    await expect(page.locator('#verdict')).toContainText(name);
    await expect(verdict(page)).toHaveText(headline(report));
    await expect(page.locator('.reasons li')).toHaveText(report.reasons.map((it) => it.message));
  }
});

test('unpacks Brotli, or says that this browser cannot', async ({ page, open }) => {
  await open();
  const isAble = await page
    .evaluate(async () => !!new DecompressionStream('brotli'))
    .catch(() => false);
  await choose(page, 'a.wasm.br', brotliCompressSync(WASM));
  await expect(page.locator('#verdict')).toContainText(
    isAble ? 'Attested' : 'cannot unpack Brotli',
  );
  await choose(page, 'a.wasm.gz', gzipSync(WASM).subarray(0, 999));
  await expect(page.locator('#verdict')).toContainText('gzip data is truncated');
});

test("requires the visitor's key once one is given", async ({ page, open }) => {
  await open();
  await choose(page, 'a.wasm', WASM);
  await page.locator('summary').click();
  for (const [pem, text] of [
    [KEY.pem, `key ${KEY.fingerprint}`],
    [makeKey().pem, '0 of the 1 trusted signers'],
    ['nonsense', 'Your keys: there is no "BEGIN PUBLIC KEY"'],
  ]) {
    await page.locator('#keys').fill(pem);
    await expect(page.locator('#verdict')).toContainText(text);
  }
});

test("a dropped file's name stays text, and fits a phone", async ({ page, open }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await open();
  const name = `<img src=x onerror=alert(1)>${'long'.repeat(40)}.wasm`;
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      return transfer;
    },
    [name, [...ALTERED]],
  );
  await page.locator('#drop').dispatchEvent('drop', { dataTransfer });
  await expect(page.locator('#verdict dd').last()).toHaveText(name);
  await expect(page.locator('#verdict img')).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test("the browser's own HAR of the page is attested", async ({ browser, page, open }) => {
  const { url } = await open();
  const path = writeFile('visit.har', '');
  const context = await browser.newContext({ recordHar: { path } });
  const visit = await context.newPage();
  await visit.goto(url);
  await expect(visit.locator('#validity')).toHaveText('valid');
  await context.close();
  await page.locator('#files').setInputFiles(path);
  await expect(verdict(page)).toHaveText('Attested: consistent, signer unknown');
  await expect(page.locator('#verdict')).toContainText(`visit.har > ${url}${BINARY}`);
});

test('the policy is strict and in force, and only js/ is served', async ({ page, open }) => {
  const { url, response, complaints } = await open();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const policy = response.headers()['content-security-policy'];
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/'unsafe-|\*/);
  await expect(page.evaluate(() => (document.body.innerHTML = '<b>'))).rejects.toThrow(
    /TrustedHTML/,
  );
  await expect.poll(() => complaints.splice(0).join()).toContain('TrustedHTML');

  for (const path of [
    '/package.json',
    '/js/../package.json',
    '/js/%2e%2e/package.json',
    '/js/cli',
  ]) {
    const [reply] = await once(get(url, { path }), 'response');
    expect(reply.resume().statusCode, path).toBe(404);
  }
});
