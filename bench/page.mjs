// The rows for the editor: how soon its worker answers, and how long typing holds up the page.
import { launch, serve } from '../tests/www/browser.mjs';
import { servers } from './corpus.mjs';
import { chatRequest, history, random, sentence, tools } from './inputs.mjs';
import { isWanted, print } from './table.mjs';

const FRAME_MS = 1000 / 60;
const KEY_MS = 80;
/** Long enough for the page to save its draft. */
const PAUSE_MS = 450;

const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];

/** The median time from sending a text to the worker to having its findings. */
async function answerTime(page) {
  await page.evaluate(() => {
    window.times = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...args) {
      const start = performance.now();
      this.addEventListener('message', () => window.times.push(performance.now() - start), { once: true });
      post.apply(this, args);
    };
  });
  for (let i = 0; i < 40; i++) {
    await page.getByLabel('JSON to check').press('Space');
    await page.waitForTimeout(200);
  }
  return percentile((await page.evaluate('times')).slice(-30), 0.5);
}

/**
 * Types a sentence, with a pause after each word. A key's cost is the CPU time of the longest task that the main thread
 * runs before the next key, so it covers drawing the findings and saving. Gives the 95th percentile.
 */
async function blockingTime(page) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
  for (const key of sentence(random(3), 24)) {
    await page.keyboard.type(key);
    await page.waitForTimeout(key === ' ' ? PAUSE_MS : KEY_MS);
  }
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const keys = traceEvents.filter(({ name, args }) => name === 'EventDispatch' && args.data.type === 'keydown');
  const tasks = traceEvents.filter(
    ({ name, pid, tid, tdur }) => name === 'RunTask' && pid === keys[0].pid && tid === keys[0].tid && tdur,
  );
  const longestAfter = ({ ts: from }, i) => {
    const to = keys[i + 1]?.ts ?? Infinity;
    return Math.max(...tasks.filter(({ ts, dur }) => from <= ts + dur && ts + dur < to).map(({ tdur }) => tdur / 1000));
  };
  return percentile(keys.map(longestAfter), 0.95);
}

async function typingInText(page) {
  await page.locator('.cm-line', { hasText: '"description"' }).first().click();
  for (const key of ['End', 'End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
  return blockingTime(page);
}

async function typingInForm(page) {
  await page.getByRole('tab', { name: 'Form' }).click();
  await page.getByLabel('Description', { exact: true }).focus();
  return blockingTime(page);
}

/** Strict mode refuses each of the tools, which gives the page hundreds of findings to draw. */
const faultyTools = tools(200).map((tool) => ({ type: 'function', function: { ...tool, strict: true } }));

/** Taken at even steps, so that they come from many servers. */
const realTools = servers
  .flat()
  .filter((_, i, all) => i % Math.floor(all.length / 200) === 0)
  .slice(0, 200);

const rows = [
  ['the editor, 50 tools for every provider', tools(50), answerTime, 1],
  ['the editor, a request of 6,000 messages', chatRequest(tools(1), history(6000)), answerTime],
  ['the editor, a key in the text of 200 tools, 95th percentile', faultyTools, typingInText, 1],
  ['the editor, a key in the form of 200 tools, 95th percentile', faultyTools, typingInForm, 1],
  ['the editor, a key in the text of 200 real tools, 95th percentile', realTools, typingInText, 1],
  ['the editor, a key in the form of 200 real tools, 95th percentile', realTools, typingInForm, 1],
].filter(([name, input]) => isWanted(name) && input.length !== 0);

if (rows.length > 0) {
  const [browser, site] = await Promise.all([launch(), serve('dist/editor')]);
  for (const [name, input, time, goal] of rows) {
    const [page, text] = [await browser.newPage(), JSON.stringify(input, null, 2)];
    await page.goto(site.url);
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'a.json', mimeType: 'text/json', buffer: Buffer.from(text) });
    await page
      .getByText(/\d tools?\b/)
      .first()
      .waitFor();
    print(`${name}, ${Math.round(text.length / 1024)} KB`, await time(page), 'one frame', FRAME_MS, goal);
    await page.close();
  }
  await Promise.all([browser.close(), site.close()]);
}
