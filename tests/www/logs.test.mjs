// A day's log, in which one request failed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { orphaned, STUCK } from '../cli/harness.mjs';
import { violations } from './browser.mjs';
import { button, code, contentOf, field, finding, hasChosen, openEditor, sees, share } from './editor.mjs';

const KEY = 'd41d8cd98f00b204e9800998ecf8427e';
const REFUSAL = "messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.";

function record(i) {
  const isFailing = i === 37;
  const question = { role: 'user', content: `Question ${i}.${isFailing ? ` I use ${KEY}.` : ''}` };
  const orphan = { role: 'tool', tool_call_id: 'call_lost', content: '14:05' };
  return JSON.stringify({
    url: `https://api.groq.com/openai/v1/chat/completions?trace=${i}`,
    headers: { Authorization: `Bearer ${KEY}`, 'X-Customer': `customer-${i}` },
    body: { model: 'llama-3.3-70b-versatile', messages: isFailing ? [question, orphan] : [question] },
    response: isFailing ? { status: 400, body: { error: { message: REFUSAL } } } : { status: 200 },
  });
}

const LOG = Array.from({ length: 60 }, (_, i) => record(i + 1)).join('\n');

async function openAtFailure(t) {
  const page = await openEditor(t, LOG);
  await sees(page, 'Request 37 of 60');
  return page;
}

async function receive(t, link) {
  const page = await openEditor(t);
  await page.goto(link);
  await finding(page, 'orphan-result').waitFor();
  await sees(field(page, 'The recorded answer'), REFUSAL);
  await hasChosen(page, 'Provider', 'Auto: Groq');
  return page;
}

test('a link has only the failing request and its refusal, without the key', async (t) => {
  const link = await share(await openAtFailure(t));
  const content = JSON.stringify(contentOf(link));
  assert.deepEqual(content.match(/Question \d+/g), ['Question 37']);
  assert.doesNotMatch(content, new RegExp(`${KEY}|customer|trace`));
  await receive(t, link);
});

test('a link to the whole log, and the draft, open at the request that was chosen', async (t) => {
  const page = await openAtFailure(t);
  await page.reload();
  await sees(page, 'Request 37 of 60');
  await button(page, 'Share').click();
  await page.getByLabel('The whole text').check();
  const link = await field(page, 'Link').inputValue();
  assert.ok(!contentOf(link).text.includes(KEY));
  await sees(await receive(t, link), 'Request 37 of 60');
});

test('the request under the cursor is the one that is checked', async (t) => {
  const page = await openAtFailure(t);
  await button(page, 'Next failing').click();
  await sees(page, 'No other request fails.');
  await code(page).press('ControlOrMeta+End');
  await sees(page, 'Request 60 of 60');
  await code(page).press('ControlOrMeta+f');
  await page.keyboard.type('customer-12');
  await page.keyboard.press('Enter');
  await sees(page, 'Request 12 of 60');
});

test('failures are listed by kind, and only those of the request are stops of "Next failing"', async (t) => {
  const sound = { model: 'gpt-5', messages: [{ role: 'user', content: 'Is it in?' }] };
  const failed = (request, status, message) => JSON.stringify({ request, err: { status, message } });
  const lines = [
    JSON.stringify({ request: sound }),
    failed(sound, 429, 'Slow down.'),
    failed(sound, 400, 'The moon is full.'),
    failed(orphaned('call_1'), 400, REFUSAL),
    failed(sound, 500, 'Sorry.'),
    JSON.stringify(sound).slice(0, -9),
    failed(orphaned('call_2'), 400, REFUSAL),
    failed(STUCK, 429, 'Slow down again.'),
  ];
  const page = await openEditor(t, lines.join('\n'));
  await sees(page, 'Request 4 of 8');
  const kinds = field(page, 'Kinds of failure');
  await sees(kinds, '4 failing requests, of 4 kinds');
  const titles = (await kinds.getByRole('button').allTextContents()).map((title) => title.trim());
  assert.deepEqual(titles.slice(0, 2), [`2 × 400 ${REFUSAL} orphan-result`, '1 × 400 The moon is full.']);
  assert.deepEqual(titles.slice(4), [
    '1 × cut off or unreadable',
    '2 × rate limit or quota (429)',
    '1 × server error (500)',
  ]);
  for (const stop of [7, 8, 3, 4]) {
    await button(page, 'Next failing').click();
    await sees(page, `Request ${stop} of 8`);
  }
  await button(kinds, /server error/).click();
  await sees(field(page, 'The recorded answer'), 'another reason than what was sent');
  assert.deepEqual(await violations(page), []);
});

test("a header's key that the conversation repeats is not in the first draft", async (t) => {
  const page = await openEditor(t, record(37));
  await sees(page, 'Draft saved without');
  assert.ok(!(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).includes(KEY));
});
