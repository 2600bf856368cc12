// A browser for one test file, and a server for a built site.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { chromium, firefox } from 'playwright-core';
import { preview } from 'vite';

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const axe = createRequire(import.meta.url)('axe-core').source;

export const isFirefox = Boolean(process.env.FIREFOX);

/** Chromium, or the stock Firefox whose path is in `FIREFOX`. */
export function launch() {
  if (isFirefox) {
    // Playwright is held at 1.64: later versions send a WebDriver BiDi command that Firefox 157 does not know.
    const firefoxUserPrefs = { 'dom.events.testing.asyncClipboard': true };
    return firefox.launch({ channel: 'moz-firefox', executablePath: process.env.FIREFOX, firefoxUserPrefs });
  }
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
}

/** Serves a folder as plain files, under a base path that the build was not told. */
export async function serve(outDir) {
  const server = await preview({
    build: { outDir },
    base: '/any/base/',
    appType: 'mpa',
    configFile: false,
    preview: { host: '127.0.0.1', port: 0 },
  });
  const served = [];
  server.httpServer.prependListener('request', ({ url }) => served.push(url));
  return { url: server.resolvedUrls.local[0], served, close: () => server.close() };
}

/** Opens a page in a fresh profile. The test fails if the page throws, logs an error or calls another origin. */
export async function openPage(t, browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, ...options });
  const faults = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on('weberror', (error) => faults.push(error.error().stack));
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on(
    'request',
    (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Repeats an assertion until it holds, as the page answers from a worker. */
export async function eventually(assertion) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await delay(40);
    }
  }
}

/** The serious and critical accessibility violations of what is on show. */
export async function violations(page) {
  await page.evaluate(axe);
  const { violations } = await page.evaluate('axe.run({ preload: false, resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
}
