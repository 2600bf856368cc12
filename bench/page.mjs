// The rows for the editor: the median time from sending a text to the page's worker to having its findings.
import { npx } from '../scripts/toolchain.mjs';
import { launch, serve } from '../tests/www/browser.mjs';
import { chatRequest, history, tools } from './inputs.mjs';
import { isWanted, print } from './table.mjs';

const FRAME_MS = 1000 / 60;
const inputs = [
  ['the editor, 50 tools for every provider', tools(50), 1],
  ['the editor, a request of 6,000 messages', chatRequest(tools(1), history(6000))],
].filter(([name]) => isWanted(name));

function timeWorker() {
  window.times = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...args) {
    const start = performance.now();
    this.addEventListener('message', () => window.times.push(performance.now() - start), { once: true });
    post.apply(this, args);
  };
}

if (inputs.length > 0) {
  npx('vite', 'build', 'www', '--logLevel', 'error');
  const [browser, site] = await Promise.all([launch(), serve('www')]);
  for (const [name, input, goal] of inputs) {
    const [page, text] = [await browser.newPage(), JSON.stringify(input, null, 2)];
    await page.addInitScript(timeWorker);
    await page.goto(site.url);
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'a.json', mimeType: 'text/json', buffer: Buffer.from(text) });
    for (let i = 0; i < 40; i++) {
      await page.getByLabel('JSON to check').press('Space');
      await page.waitForTimeout(200);
    }
    const times = (await page.evaluate('times')).slice(-30).sort((a, b) => a - b);
    print(`${name}, ${Math.round(text.length / 1024)} KB`, times[times.length >> 1], 'one frame', FRAME_MS, goal);
    await page.close();
  }
  await Promise.all([browser.close(), site.close()]);
}
