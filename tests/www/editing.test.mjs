import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { eventually, isFirefox } from './browser.mjs';
import {
  button,
  code,
  copied,
  doubleClick,
  field,
  finding,
  hasFocus,
  hasText,
  hasValue,
  holdWorker,
  openEditor,
  openExample,
  paste,
  sees,
  selection,
  showTab,
  textOf,
} from './editor.mjs';
import { chatRequest, exchange, tool } from './inputs.mjs';

const MISTYPED =
  '{ "name": "f",  "description": "📚 é",\n\t"parameters": { "type": "object", "properties": { "n": { "type": "int", "description": "d", "maximum": 9223372036854775807 } } } }';
const MENDED = MISTYPED.replace('"int"', '"integer"');

const underlined = (page, expected) =>
  eventually(async () => assert.deepEqual(await page.locator('.cm-lintRange-error').allTextContents(), expected));

test('the span is underlined, hover explains it, and its fix is one step of undo', async (t) => {
  const page = await openEditor(t, MISTYPED);
  await underlined(page, ['"int"']);
  await page.locator('.cm-lintRange-error').hover();
  await sees(page.locator('.cm-tooltip-lint'), 'is not a JSON Schema type');
  await button(page.locator('.cm-tooltip-lint'), /change it to "integer"/).click();
  await hasText(page, MENDED);
  await underlined(page, []);
  await code(page).press('ControlOrMeta+z');
  await hasText(page, MISTYPED);
});

test('a finding jumps to its span, where a key fixes it', async (t) => {
  const page = await openEditor(t, MISTYPED);
  await button(finding(page, 'unknown-type'), /line 2/).click();
  await eventually(async () => assert.equal(await selection(page), '"int"'));
  await page.keyboard.press('ControlOrMeta+.');
  await hasText(page, MENDED);
});

test('"Fix all" makes only the safe fixes, and the unsafe ones are asked for', async (t) => {
  const typed = (type, name) => tool({ a: { type, description: 'd' }, b: { type, description: 'd' } }, { name });
  const page = await openEditor(t, typed('int', 'find book'));
  await finding(page, 'unknown-type').first().waitFor();
  await doubleClick(button(page, 'Fix all'));
  await hasValue(page, typed('integer', 'find book'));
  await sees(page, /Made 2 repairs: change it to "integer" \(find book › a\); .* › b\)\. Some errors remain\./);
  await sees(page, 'An unsafe fix changes something');
  await button(page, 'Undo').click();
  await finding(page, 'unknown-type').first().waitFor();
  await button(page, 'Fix all, unsafe too').click();
  await hasValue(page, typed('integer', 'find_book'));
  await sees(page, /Passes for all \d+ providers/);
});

test('broken JSON shows where it breaks, and what is no tool is not called fine', async (t) => {
  const page = await openEditor(t, '{\n  "name": "f"\n  "parameters": {}\n}');
  await sees(finding(page, 'invalid-json'), 'line 3');
  await underlined(page, ['"parameters"']);
  assert.equal(await button(page, 'Edit in the form').count(), 0);
  await button(page, 'OpenAI: not checked').waitFor();
  await paste(page, { colour: 'green' });
  await finding(page, 'unrecognized-input').waitFor();
});

test('keywords, types, required names and the fields of the tool are completed', async (t) => {
  const page = await openEditor(t);
  const options = page.locator('.cm-tooltip-autocomplete').getByRole('option');
  /** Puts the cursor at the `|` of a text, types, and waits for the first suggestion to be `expected`. */
  async function suggest(marked, typed, expected) {
    const [before, after] = marked.split('|');
    await paste(page, '');
    await paste(page, '{ "name": "f", "inputSchema": { "type": "object", "properties": { "isbn": {} } } }');
    await sees(page, 'MCP tool');
    await paste(page, before + after);
    for (const _ of after) await page.keyboard.press('ArrowLeft');
    await page.keyboard.type(typed);
    await eventually(async () => assert.equal(await options.first().textContent(), expected));
    await options.first().click();
  }
  await suggest('{ "name": "f", "inputSchema": { "properties": { "a": { | } } } }', '"maxL', 'maxLength');
  await hasText(page, '{ "name": "f", "inputSchema": { "properties": { "a": { "maxLength":  } } } }');
  await suggest('{ "name": "f", "inputSchema": { "type": | } }', 'ob', 'object');
  await hasText(page, '{ "name": "f", "inputSchema": { "type": "object" } }');
  await suggest('{ "name": "f", "inputSchema": { "properties": { "isbn": {} }, "required": [|] } }', '"i', 'isbn');
  await suggest('{ "name": "f", | }', '"inputS', 'inputSchema');
  await hasText(page, '{ "name": "f", "inputSchema":  }');
});

test('a file can be opened or dropped, formatted and copied', async (t) => {
  const page = await openEditor(t);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open a file').first().click()]);
  await chooser.setFiles({
    name: 'a.json',
    mimeType: 'application/json',
    buffer: Buffer.from(`\uFEFF${MISTYPED}\r\n`),
  });
  await hasText(page, `${MISTYPED}\n`);

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['{"maximum":9223372036854775807}'], 'b.json'));
    return transfer;
  });
  await code(page).dispatchEvent('drop', { dataTransfer });
  await sees(page, 'Opened b.json');
  await button(page, 'Format').click();
  const formatted = '{\n  "maximum": 9223372036854775807\n}';
  await hasText(page, formatted);
  assert.equal(await copied(page, 'Copy the JSON'), formatted);
});

const noDownloads = isFirefox && "Playwright does not see Firefox's downloads of a blob";

test('the text can be downloaded', { skip: noDownloads }, async (t) => {
  const page = await openEditor(t, MISTYPED);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download the JSON').click()]);
  assert.equal(readFileSync(await download.path(), 'utf8'), MISTYPED);
});

test("users' text stays text in every view", async (t) => {
  const markup = '<img src=x onerror=alert(1)>';
  const request = chatRequest(exchange('a', markup));
  request.tools = [1, 2].map(() => ({
    type: 'function',
    function: tool({ [markup]: { type: markup } }, { name: markup }),
  }));
  const page = await openEditor(t, request);
  for (const tab of ['Findings', 'Tools', 'History', 'Convert', 'Try a call']) {
    await showTab(page, tab);
    await page.getByLabel('Results').getByRole('tabpanel', { name: tab }).filter({ hasText: '<img src=x' }).waitFor();
    assert.equal(await page.locator('main img').count(), 0);
  }
});

test('a 2 MB request is checked off the main thread, and only part of it is drawn', async (t) => {
  const turns = Array.from({ length: 2000 }, (_, i) => exchange(`call_${i}`, 'On the shelf. '.repeat(60))).flat();
  turns.splice(3001, 1);
  const text = JSON.stringify(chatRequest(turns), null, 2);
  assert.ok(text.length > 2e6);
  const page = await openEditor(t, text);
  await sees(finding(page, 'unanswered-call'), 'call_1500');
  await showTab(page, 'History');
  await sees(page, '2,000 calls · 1 fault');
  await sees(page.getByLabel('Turns'), 'no result');
  assert.ok((await page.locator('*').count()) < 2000);

  await holdWorker(page);
  await code(page).press('ControlOrMeta+Home');
  await page.keyboard.type('still here');
  assert.match(await textOf(page), /^still here\{/);
});

test('a fix is not applied to a text that has changed since it was checked', async (t) => {
  const page = await openEditor(t, MISTYPED);
  await finding(page, 'unknown-type').waitFor();
  const { release } = await holdWorker(page);
  await button(page, /Change it to "integer"/).click();
  await paste(page, tool());
  await release();
  await sees(page, 'The text has changed');
  await hasValue(page, tool());
});

test('on a first visit a paste takes the place of the sample, and a new tool starts in the form', async (t) => {
  const page = await openEditor(t);
  await sees(page, 'This is a sample');
  await page.evaluate((text) => navigator.clipboard.writeText(text), MISTYPED);
  await code(page).click();
  await page.keyboard.press('ControlOrMeta+v');
  await hasText(page, MISTYPED);
  await page.keyboard.press('ControlOrMeta+z');
  await button(page, 'Clear').click();
  await button(page, 'New tool').click();
  await hasFocus(field(page, 'Name'));
  await page.keyboard.type('lend_book');
  assert.equal(await field(page, 'Name').inputValue(), 'lend_book');
});

test('a first visit takes a paste before any click, and offers a file and examples, but a later paste needs the editor', async (t) => {
  const page = await openEditor(t);
  const pasteAnywhere = async (text) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press('ControlOrMeta+v');
  };
  await pasteAnywhere(MISTYPED);
  await hasText(page, MISTYPED);
  await hasFocus(code(page));
  await button(page, 'Share').focus();
  await pasteAnywhere('[]');
  await page.keyboard.press('ControlOrMeta+z');
  await sees(page, 'This is a sample');

  await button(page, 'another').click();
  await sees(page.getByRole('dialog'), 'A webhook tool');
  await page.keyboard.press('Escape');

  const open = button(page.locator('.origin'), 'Open a file');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), open.click()]);
  await chooser.setFiles({ name: 'mine.json', mimeType: 'application/json', buffer: Buffer.from(MISTYPED) });
  await hasText(page, MISTYPED);
});

test('the second half of a double click presses nothing, except on a button that repeats', async (t) => {
  const page = await openEditor(t, tool());
  await openExample(page, 'A schema');
  await button(page, 'How to use').click();
  await doubleClick(button(page, 'Next'));
  await sees(page, '2 of 5');
  await doubleClick(button(page, 'End the walk-through'));
  await button(page, 'Replace my draft').waitFor();
  await showTab(page, 'JSON');
  for (const text of ['1', '2', '3']) {
    await paste(page, text);
    await hasText(page, text);
  }
  await doubleClick(button(page, 'Undo the last edit'));
  await hasText(page, '1');
});
