import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test as base } from '@playwright/test';
import { ALTERED } from '../audit/inputs.js';
import { makeKey, sha256, SOURCE, WASM, writeFile } from '../audit/release.js';
import { BINARY, KEY, release, servePage } from './served.js';

const RELEASE = release();

const test = base.extend({
  /** Serves a release and opens its page. Any error or breach of the policy fails the test. */
  open: async ({ page }, use) => {
    const complaints = [];
    const servers = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (it) => it.type() === 'error' && complaints.push(it.text()));
    await use(async (root = RELEASE) => {
      const { url, server } = await servePage(root);
      servers.push(server);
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
