import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rules } from 'toolvet';
import { eventually } from './browser.mjs';
import { button, choose, field, finding, openEditor, openExample, paste, sees, selection } from './editor.mjs';
import { tool } from './inputs.mjs';

test('"How to use" can be followed as it is written', async (t) => {
  const page = await openEditor(t);
  await button(page, 'How to use').click();
  await button(page, /Rename it to "create_ticket"/).click();
  await sees(page, /Passes for all \d+ providers/);
  await button(page, 'Next').click();
  await finding(page, 'unknown-type').waitFor();
  await choose(page, 'Type of priority', 'choice');
  await sees(page, /Passes for all \d+ providers/);
  await button(page, 'Next').click();
  await sees(field(page, 'Converted tools'), 'input_schema');
  await button(page, 'Next').click();
  await finding(page, 'invalid-endpoint').waitFor();
  await button(page, 'Next').click();
  await sees(page, 'curl --globoff');
  await paste(page, { title: 'Down', priority: 'asap' }, field(page, 'Arguments'));
  await sees(field(page, 'Retry text for the model'), '"urgent"');
  await button(page, 'Done').click();
  assert.equal(await field(page, 'How to use').count(), 0);
});

test('there is an example of each kind of input, each with a fault to find', async (t) => {
  const page = await openEditor(t);
  const kinds = {
    'A tool': 'MCP tool',
    'A tool list': 'MCP tool list',
    'A schema': 'JSON Schema',
    'A request': 'Responses request',
    'A history': 'Messages history',
    'A webhook tool': 'Systalink tool',
  };
  for (const [title, kind] of Object.entries(kinds)) {
    await openExample(page, title);
    await sees(field(page, 'Input'), kind);
    await sees(page, 'will refuse this');
  }
});

test("the reference lists every rule, and each rule's example shows that rule in the editor", async (t) => {
  const page = await openEditor(t);
  await button(page, 'Rules').click();
  await page.getByRole('searchbox').fill('orphan');
  await sees(page, 'orphan-result');
  assert.equal(await page.getByText('invalid-json').count(), 0);
  const known = { tool_result: 'misplaced-result', thought_signature: /signature/, anthropic: 'invalid-name' };
  for (const [word, rule] of Object.entries(known)) {
    await page.getByRole('searchbox').fill(word);
    await sees(page.locator('summary'), rule);
  }
  await page.keyboard.press('Escape');
  // Real clicks, three for each rule, would take minutes.
  const press = (locator) => locator.dispatchEvent('click');
  for (const { name } of rules) {
    await press(page.locator('nav button', { hasText: 'Rules' }));
    await press(page.locator(`summary:has(> b:text-is("${name}"))`));
    await press(page.locator('details[open] button'));
    await page.locator(`.issue button:text-is("${name}")`).first().waitFor();
  }
});

test("a provider's error names its rule, and leads to the place", async (t) => {
  const page = await openEditor(t);
  await choose(page, 'Provider', 'Anthropic');
  await button(page, 'Explain an error').click();
  const box = page.getByLabel("Paste the provider's error");
  await box.fill('The moon is full.');
  await sees(page, 'No rule is known by this wording');
  await box.fill("Invalid schema for function 'x': In context=('properties', 'labels'), array schema missing items.");
  await button(page.getByRole('dialog'), 'missing-items').waitFor();
  await button(page, 'Show in the editor').first().click();
  await eventually(async () => assert.equal(await selection(page), '"labels"'));
});

test('the place that an error names comes first, with its tool and its line, however the error is written', async (t) => {
  const lists = { authors: { type: 'array' }, genres: { type: 'array' } };
  const tools = ['find_book', 'lend_book', 'hold_book'].map((name) => JSON.stringify(tool(lists, { name })));
  const page = await openEditor(t, `[\n${tools.join(',\n')}\n]`);
  await button(page, 'Explain an error').click();
  const error = (name, key) =>
    `Invalid schema for function '${name}': In context=('properties', '${key}'), array schema missing items.`;
  const cases = [
    [error('lend_book', 'genres'), 'lend_book › genres · line 3'],
    [error('hold_book', 'authors').replaceAll("'", '\\u0027'), 'hold_book › authors · line 4'],
    [error('find_book', 'genres').replace(' missing', '\n  missing'), 'find_book › genres · line 2'],
  ];
  for (const [message, place] of cases) {
    await page.getByLabel("Paste the provider's error").fill(message);
    await sees(page.getByRole('dialog').locator('.note').first(), place);
  }
});
