import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from './browser.mjs';
import {
  button,
  choose,
  copied,
  doubleClick,
  field,
  finding,
  hasChosen,
  hasFocus,
  openEditor,
  paste,
  sees,
  showTab,
} from './editor.mjs';
import { tool, webhook } from './inputs.mjs';

async function openForm(t, input) {
  const page = await openEditor(t, '');
  await sees(page, 'Nothing to check yet');
  await paste(page, input);
  await showTab(page, 'Form');
  return page;
}

const json = (page) => copied(page, 'Copy the JSON');
const value = async (page) => JSON.parse(await json(page));
const names = (page) => field(page, 'Parameter name');

/** The notes that an input names as its description. */
const notesOf = async (page, input) => page.locator(`[id="${await input.getAttribute('aria-describedby')}"]`);

test('an edit changes its own value, and keeps layout, unknown keywords and large numbers', async (t) => {
  const text = `{
\t"name":"find", "x-owner": "desk",
\t"input_schema": { "type": "object", "required": ["a/b"], "properties": {
\t\t"a/b": { "type": ["integer", "null"], "maximum": 9223372036854775807, "x-ui": {"wide": true} },
\t\t"2": { "anyOf": [{ "type": "string" }] }
\t} }
}`;
  const page = await openForm(t, text);
  await field(page, 'Name').fill('find "it"');
  await choose(page, 'Type of a/b', 'number or null');
  await names(page).first().fill('');
  await names(page).first().pressSequentially('1st');
  await button(page, 'x-ui').waitFor();
  assert.equal(
    await json(page),
    text.replace('"find"', '"find \\"it\\""').replace('integer', 'number').replaceAll('a/b', '1st'),
  );
});

test('a tree of parameters can be built from nothing', async (t) => {
  const page = await openForm(t, { type: 'function', function: { name: 'find' } });
  await field(page, 'Description').fill('Finds books.');
  await button(page, 'Add a parameter').click();
  await eventually(async () => assert.equal(await page.evaluate(() => document.activeElement.value), 'parameter'));
  await page.keyboard.type('shelves');
  await field(page, 'shelves is required').check();
  await choose(page, 'Type of shelves', 'array');
  await choose(page, 'Type of each item', 'object');
  await button(page, 'Add a property to each item').click();
  await names(page).nth(1).fill('floor');
  await choose(page, 'Type of floor', 'integer');
  await field(page, 'Description of floor').fill('Which floor.');
  for (const floor of ['1', '2', '3']) {
    await field(page, 'Add an allowed value to floor').fill(floor);
    await page.keyboard.press('Enter');
  }
  await button(page, 'Remove the value 2').click();
  const floor = { type: 'integer', description: 'Which floor.', enum: [1, 3] };
  const shelves = { type: 'array', items: { type: 'object', properties: { floor } } };
  assert.deepEqual((await value(page)).function, {
    name: 'find',
    description: 'Finds books.',
    parameters: { type: 'object', properties: { shelves }, required: ['shelves'] },
  });
  await button(page, 'Remove shelves').click();
  await button(page, 'Copy the JSON').waitFor();
  assert.deepEqual((await value(page)).function.parameters, { type: 'object', properties: {}, required: [] });
});

test("a name that is taken does not overwrite its owner, and each API's own keys are used", async (t) => {
  const { parameters } = tool({ isbn: { type: 'string' } });
  const tools = [{ toolSpec: { name: 'a', inputSchema: { json: parameters } } }, { toolSpec: { name: 'b' } }];
  const page = await openForm(t, tools);
  await names(page).nth(1).fill('title');
  await sees(page, 'That name is taken.');
  await field(page, 'Tool').selectOption({ index: 1 });
  await button(page, 'Add a parameter').click();
  const [first, second] = await value(page);
  assert.deepEqual(first, tools[0]);
  assert.deepEqual(Object.keys(second.toolSpec.inputSchema.json.properties), ['parameter']);
});

test("a webhook's fields are edited, and each finding is at its field", async (t) => {
  const page = await openForm(t, tool());
  await button(page, 'Add a webhook endpoint').click();
  const faults = [
    ['Endpoint URL', 'http://library.example.com', 'HTTPS', 'https://library.example.com/find'],
    ['Timeout', 'soon', 'a number above 0', '2.5'],
    ['Name', 'findBook', 'snake case', 'find_book'],
  ];
  for (const [label, wrong, message, right] of faults) {
    await field(page, label).fill(wrong);
    await sees(await notesOf(page, field(page, label)), message);
    await field(page, label).fill(right);
  }
  await field(page, 'Credential').fill('library');
  await button(page, 'Add a header').click();
  await field(page, 'Header name').fill('X Branch');
  await sees(await notesOf(page, field(page, 'Header name')), 'not a valid header name');
  await field(page, 'Header name').fill('X-Branch');
  await field(page, 'Value of X-Branch').fill('north');
  assert.deepEqual(
    await value(page),
    webhook({ timeoutSeconds: 2.5, credential: 'library', headers: { 'X-Branch': 'north' } }),
  );
});

test('the form follows a fix, an undo and the text, and waits while the text is broken', async (t) => {
  const page = await openForm(t, tool({ year: { type: 'int', description: 'd' } }).parameters);
  const type = (expected) => hasChosen(page, 'Type of year', expected);
  await button(await notesOf(page, names(page).nth(1)), /Change it/).click();
  await type('integer');
  await button(page, 'Undo the last edit').click();
  await type('int');
  await showTab(page, 'JSON');
  await paste(page, '{ "type": ');
  await showTab(page, 'Form');
  await sees(page, 'The text is not JSON yet');
});

test('in a large text too, each key reaches the text, the findings and the draft', async (t) => {
  const page = await openForm(t, [tool(), tool({}, { name: 'long', description: 'Long. '.repeat(50_000) })]);
  await field(page, 'Name').fill('re named');
  await finding(page, 'invalid-name').waitFor();
  await field(page, 'Name').fill('unleft');
  await page.reload();
  assert.equal((await value(page))[0].name, 'unleft');
});

test('the form has one history of undo and redo, and a double click removes one row', async (t) => {
  const page = await openForm(t, tool({ a: { type: 'string' }, b: { type: 'string' } }));
  const hasNames = (expected) =>
    eventually(async () =>
      assert.deepEqual(await names(page).evaluateAll((all) => all.map(({ value }) => value)), expected),
    );
  await names(page).first().fill('topic');
  await doubleClick(button(page, 'Remove a'));
  await hasNames(['topic', 'b']);
  await names(page).first().press('ControlOrMeta+z');
  await hasNames(['topic', 'a', 'b']);
  await page.keyboard.press('ControlOrMeta+z');
  await hasNames(['title', 'a', 'b']);
  await button(page, 'Redo').click();
  await hasNames(['topic', 'a', 'b']);
});

test('a name that ends up taken goes back to what it was, and a new type drops the keywords of the old', async (t) => {
  const page = await openForm(t, tool({ zip: { type: 'string', maxLength: 5, enum: ['75001'] } }));
  await names(page).nth(1).selectText();
  await page.keyboard.type('title');
  await page.keyboard.press('Tab');
  await choose(page, 'Type of zip', 'boolean');
  assert.deepEqual(await value(page), tool({ zip: { type: 'boolean' } }));
});

test('a union has a row for each option and no type of its own, and null is not offered twice', async (t) => {
  const union = (type) => ({ anyOf: [{ type }, { type: 'null' }] });
  const page = await openForm(t, tool({ year: union('string'), note: { type: ['string', 'null'] } }));
  await hasChosen(page, 'Type of year', 'anyOf');
  assert.ok(await field(page, 'Type of year').isDisabled());
  assert.ok(!(await field(page, 'Type of note').locator('option').allTextContents()).includes('null or null'));
  await choose(page, 'Type of option 1 of year', 'integer');
  await choose(page, 'Type of note', 'choice or null');
  await field(page, 'Add an allowed value to note').fill('rare');
  const note = { type: ['string', 'null'], enum: ['rare', null] };
  assert.deepEqual(await value(page), tool({ year: union('integer'), note }));
});

test('a choice takes no blank and no repeated value, and can become a plain string again', async (t) => {
  const page = await openForm(t, tool({ cover: { type: 'boolean' } }));
  await choose(page, 'Type of cover', 'choice');
  for (const typed of ['hard', '  ', 'soft', ' hard ']) {
    await field(page, 'Add an allowed value to cover').fill(typed);
    await page.keyboard.press('Enter');
  }
  await sees(page, 'That value is already allowed.');
  assert.deepEqual(await value(page), tool({ cover: { type: 'string', enum: ['hard', 'soft'] } }));
  await choose(page, 'Type of cover', 'string');
  await button(page, 'Copy the JSON').waitFor();
  assert.deepEqual(await value(page), tool({ cover: { type: 'string' } }));
});

test('a timeout that is a string shows its quotes, and an empty name is asked for, not made up', async (t) => {
  const page = await openForm(t, webhook({ name: '', timeoutSeconds: '10' }));
  assert.equal(await field(page, 'Timeout').inputValue(), '"10"');
  await button(await notesOf(page, field(page, 'Timeout')), /Make it a number/).click();
  await eventually(async () => assert.equal(await field(page, 'Timeout').inputValue(), '10'));
  assert.equal(await button(page, /Rename/).count(), 0);
  await button(finding(page, 'invalid-name'), 'Edit in the form').click();
  await hasFocus(field(page, 'Name'));
});

test('for Systalink, the first sample has a field for its endpoint, and the webhook can be removed', async (t) => {
  const page = await openEditor(t);
  const sample = await value(page);
  await choose(page, 'Provider', 'Systalink');
  await button(finding(page, 'blank-endpoint'), 'Edit in the form').click();
  await hasFocus(field(page, 'Endpoint URL'));
  await page.keyboard.type('https://desk.example.com/new');
  await finding(page, 'blank-endpoint').waitFor({ state: 'detached' });
  await field(page, 'Credential').fill('desk');
  await button(page, 'Remove the webhook').click();
  assert.deepEqual(await value(page), sample);
});

test("the first sample can be taken all the way to OpenAI's strict mode", async (t) => {
  const page = await openEditor(t);
  await choose(page, 'Provider', 'OpenAI');
  await choose(page, 'Strict', 'On');
  await finding(page, 'open-object').waitFor();
  await button(page, 'Fix all, unsafe too').click();
  await finding(page, 'open-object').waitFor({ state: 'detached' });
  await button(finding(page, 'missing-items'), 'Edit in the form').click();
  await hasFocus(field(page, 'Type of each item'));
  await choose(page, 'Type of each item', 'string');
  await sees(page, 'Passes for OpenAI');
  await button(page, 'Convert as strict').click();
  assert.equal(JSON.parse(await copied(page, 'Copy the converted tools'))[0].function.strict, true);
});

test('a schema without a type has a row wherever it is, and Strict offers to put its flag into the text', async (t) => {
  const strict = (each, flag) => {
    const properties = { tags: { type: 'array', items: each }, shelf: { $ref: '#/$defs/shelf' } };
    const parameters = { type: 'object', properties, required: ['tags', 'shelf'], additionalProperties: false };
    return { type: 'function', function: tool({}, { parameters: { ...parameters, $defs: { shelf: each } }, ...flag }) };
  };
  const page = await openForm(t, strict({}));
  await choose(page, 'Provider', 'OpenAI');
  await choose(page, 'Strict', 'On');
  await finding(page, 'missing-type').first().waitFor();
  await choose(page, 'Type of each item', 'string');
  await field(page, 'Type of shelf').last().selectOption({ label: 'string' });
  await sees(page, 'Passes for OpenAI');
  await button(page, 'Add it').click();
  await button(page, 'Add it').waitFor({ state: 'detached' });
  assert.deepEqual(await value(page), strict({ type: 'string' }, { strict: true }));
});

test('an endpoint is told what is wrong with it', async (t) => {
  const page = await openForm(t, webhook());
  const endpoint = field(page, 'Endpoint URL');
  for (const url of ['https://exa mple.com', 'https://example.com:99999', 'https://example..com/x']) {
    await endpoint.fill('example.com');
    await sees(await notesOf(page, endpoint), 'starting with https://');
    await endpoint.fill(url);
    await sees(await notesOf(page, endpoint), 'host or port is not valid');
  }
});
