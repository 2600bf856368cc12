import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, fix } from 'toolvet';
import { estimateParts, trim } from 'toolvet/history';
import { button, copied, field, hasValue, isAtObject, openEditor, openExample, sees, showTab } from './editor.mjs';
import { chatRequest, exchange } from './inputs.mjs';

test('the timeline counts turns as providers do, joins calls to results, marks a broken link, and previews its repair', async (t) => {
  const request = {
    messages: [...exchange('a'), exchange('b')[0], { role: 'user', content: 'Well?' }],
    model: 'gpt-4o',
  };
  const page = await openEditor(t, request);
  await showTab(page, 'History');
  const turns = field(page, 'Turns').getByRole('listitem');
  await button(turns.nth(0), 'result in turn 1').waitFor();
  await button(turns.nth(1), 'call in turn 0').waitFor();
  await button(turns.nth(2), /"b", has no result/).click();
  await isAtObject(page, '"id": "b"');

  await page.getByLabel('Preview the repair').check();
  await button(turns.nth(2), 'result in turn 3').waitFor();
  await hasValue(page, request);
  await button(page, 'Apply').click();
  const { output } = fix(request, { unsafe: true });
  assert.ok(check(output).ok);
  await hasValue(page, output);
});

test('the preview marks what the repair inserts, even deep in a long conversation', async (t) => {
  const turns = Array.from({ length: 40 }, (_, i) => exchange(`call_${i}`)).flat();
  turns.splice(41, 1, { role: 'user', content: 'Well?' });
  const page = await openEditor(t, chatRequest(turns));
  await showTab(page, 'History');
  await page.getByLabel('Preview the repair').check();
  const repaired = field(page, 'Turns').getByRole('listitem').filter({ hasText: 'repaired' });
  await sees(repaired, 'No result was recorded');
  assert.equal(await repaired.count(), 1);
});

test('each turn has its tokens, and a budget shows what it would cut before it does', async (t) => {
  const ask = (id) => [{ role: 'user', content: `And ${id}? `.repeat(200) }, ...exchange(id)];
  const request = chatRequest([...exchange('a', 'On the shelf. '.repeat(400)), ...['b', 'c', 'd'].flatMap(ask)]);
  const { total, turns } = estimateParts(request);
  const page = await openEditor(t, request);
  const rows = field(page, 'Turns').getByRole('listitem');
  await showTab(page, 'History');
  await page.getByLabel('Tokens').check();
  await sees(page, `about ${total.toLocaleString('en')} tokens`);
  await sees(rows.nth(1), `${turns[1]} tokens`);

  await field(page, 'Budget').fill(String(total * 2));
  await sees(page, 'It fits');
  await field(page, 'Budget').fill('5');
  await sees(page, /maxTokens|has to stay/);
  const maxTokens = Math.round(total / 2);
  const trimmed = trim(request, { maxTokens });
  await field(page, 'Budget').fill(String(maxTokens));
  await sees(page, `would leave about ${trimmed.tokens.toLocaleString('en')} tokens`);
  for (const { kind, start } of trimmed.changes) await sees(rows.nth(start), kind);
  assert.doesNotMatch(await rows.last().innerText(), /removed|shortened/);
  await button(page, 'Trim').click();
  await sees(page, /Made \d+ cuts?/);
  assert.deepEqual(JSON.parse(await copied(page, 'Copy the JSON')), trimmed.request);
});

test('a repair for many providers lists, marks and counts each fault once', async (t) => {
  const page = await openEditor(t);
  await openExample(page, 'A history');
  await page.getByLabel('Preview the repair').check();
  await sees(page, '2 calls · 0 faults');
  assert.deepEqual(await field(page, 'Changes').locator('.link').allTextContents(), [
    'unanswered-call',
    'orphan-result',
  ]);
  assert.equal(await field(page, 'Turns').getByText('repaired').count(), 2);
  await button(page, 'Apply').click();
  await sees(page, 'Made 2 repairs');
});
