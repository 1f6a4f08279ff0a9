// Each opens a URL, and returns the outcome that the page prints.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { chromiumLaunchOptions } from '../support/chromium.js';
import { serve } from '../support/server.js';
import { findOutcome, readOutcome } from './outcome.js';
import { env, inScratchFolder } from './tools.js';

export async function openInChromium(url) {
  const browser = await chromium.launch(chromiumLaunchOptions());
  try {
    const page = await browser.newPage();
    const line = new Promise((resolve, reject) => {
      page.on('console', (message) => findOutcome(message.text()) && resolve(message.text()));
      page.on('pageerror', reject);
    });
    const [output] = await Promise.all([line, page.goto(url, { timeout: 0 })]);
    return readOutcome(output);
  } finally {
    await browser.close();
  }
}

const FIREFOX_PREFERENCES = {
  // The page's dump() writes to standard output.
  'browser.dom.window.dump.enabled': true,
  // Firefox calls home at every start. The page is at a bare address, and needs no look-up.
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.connectivity-service.enabled': false,
  'dom.max_script_run_time': 0,
};

export const openInFirefox = (url) =>
  inScratchFolder(async (profile) => {
    const preferences = Object.entries(FIREFOX_PREFERENCES).map(
      ([name, value]) => `user_pref("${name}", ${value});\n`,
    );
    await writeFile(join(profile, 'user.js'), preferences.join(''));
    const args = ['--headless', '--no-remote', '--profile', profile, url];
    const firefox = spawn(process.env.FIREFOX ?? 'firefox-esr', args, {
      env: { ...env, HOME: profile },
      stdio: ['ignore', 'pipe', 'ignore'],
      timeout: 240_000,
    });
    let output = '';
    firefox.stdout.on('data', (chunk) => findOutcome((output += chunk)) && firefox.kill());
    await once(firefox, 'close');
    return readOutcome(output);
  });

/** A page with one classic script. It is isolated, which gives it the finer clock. */
export const pageWith = (script) => ({
  body: `<!doctype html><meta charset="utf-8"><title>Test</title><script src="${script}"></script>`,
  headers: {
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  },
});

/** Serves a site, as `serve` does, for as long as `open` needs its front page. */
export async function visit(open, routes, folder) {
  const { origin, close } = await serve(routes, folder);
  try {
    return await open(`${origin}/index.html`);
  } finally {
    close();
  }
}
