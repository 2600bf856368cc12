import assert from 'node:assert/strict';
import { test } from 'node:test';
import { convert, providers } from 'toolvet';
import { translate } from 'toolvet/history';
import { eventually } from './browser.mjs';
import {
  button,
  choose,
  chosen,
  copied,
  field,
  finding,
  hasChosen,
  hasFocus,
  hasValue,
  isAtObject,
  openEditor,
  paste,
  sees,
  selection,
  served,
  showTab,
} from './editor.mjs';
import { chatRequest, exchange, tool, webhook } from './inputs.mjs';

const tabs = (page) => page.getByRole('tab').evaluateAll((all) => all.map((tab) => tab.firstChild.data));

test('what went unchecked is counted, and leads to its place', async (t) => {
  const tools = [{ type: 'hologram_20300101', name: 'hologram' }];
  const page = await openEditor(t, {
    model: 'claude-opus-4-6',
    max_tokens: 9,
    tools,
    messages: [{ role: 'user', content: 'Hi' }],
  });
  await sees(page.getByRole('region', { name: 'Verdicts' }), '1 part unchecked');
  await page.getByRole('region', { name: '1 part was not checked' }).getByRole('button').click();
  const activeLine = page.locator('.cm-lineNumbers .cm-activeLineGutter');
  await eventually(async () => assert.equal(await activeLine.textContent(), '5'));
});

test('every maker has a verdict, and pressing one narrows the findings to it', async (t) => {
  const page = await openEditor(t, tool({ tags: { type: 'array', description: 'd' } }));
  await button(page, 'Anthropic: no faults').waitFor();
  await button(page, 'OpenAI: 1 error').waitFor();
  await button(page, 'Anthropic: no faults').click();
  await sees(page, 'Passes for Anthropic');
  await sees(page, 'No findings');
  await button(page, 'OpenAI: 1 error').waitFor();
  assert.equal(await chosen(page, 'Provider'), 'Anthropic');
});

test('the picker has every provider in a group, and hosts have verdicts only when asked', async (t) => {
  const page = await openEditor(t, tool());
  const inGroup = (name) => field(page, 'Provider').locator(`optgroup[label="${name}"] option`).allTextContents();
  assert.deepEqual(await inGroup('Clouds'), ['Azure', 'Vertex', 'Bedrock']);
  assert.equal(await field(page, 'Provider').locator('optgroup option').count(), providers.length);
  await button(page, 'OpenAI: no faults').waitFor();
  assert.equal(await button(page, /^Ollama:/).count(), 0);
  await page.getByLabel('Also check gateways').check();
  await button(page, /^Ollama:/).waitFor();
});

test('a request shows what was detected, and verdicts only for those who speak its API', async (t) => {
  const page = await openEditor(t, chatRequest(exchange('a')));
  await sees(page, 'Chat Completions request · 1 tool · 3 turns');
  assert.equal(await chosen(page, 'Provider'), 'Auto: OpenAI');
  assert.equal(await chosen(page, 'API'), 'Auto: Chat Completions');
  assert.equal(await field(page, 'Model').getAttribute('placeholder'), 'gpt-4o');
  assert.equal(await button(page, /^Mistral:/).count(), 1);
  assert.equal(await button(page, /^MCP:/).count(), 0);
  await choose(page, 'API', 'Responses');
  await finding(page, 'wrong-tool-shape').waitFor();
  await choose(page, 'Provider', 'Anthropic');
  await sees(page, 'Anthropic will refuse this');
  assert.equal(await chosen(page, 'API'), 'Auto');
});

test('the model and strict can be chosen', async (t) => {
  const page = await openEditor(t, tool());
  await field(page, 'Model').fill('gpt-4o');
  await sees(page, 'Passes for OpenAI');
  await choose(page, 'Strict', 'On');
  await finding(page, 'open-object').waitFor();
});

test('a view is offered only when the input calls for it', async (t) => {
  const page = await openEditor(t, tool().parameters);
  await eventually(async () => assert.deepEqual(await tabs(page), ['JSON', 'Form', 'Findings']));
  await paste(page, chatRequest(exchange('a')).messages);
  await eventually(async () => assert.deepEqual(await tabs(page), ['JSON', 'Findings', 'History', 'Translate']));
});

test('a list has a grid of tools against providers, and meters for the limits that are near', async (t) => {
  const tools = Array.from({ length: 120 }, (_, i) => tool({}, { name: i === 110 ? 'shelf.read' : `tool_${i}` }));
  const page = await openEditor(t, tools);
  await sees(field(page, 'Limits'), '120 / 128');
  assert.equal(await field(page, 'Limits').getByText('Characters in a name').count(), 0);
  await showTab(page, 'Tools');
  await page.getByLabel('Only those').check();
  const columns = await page.getByRole('columnheader').allTextContents();
  const cell = (name) =>
    page
      .getByRole('cell')
      .nth(columns.indexOf(name) - 1)
      .getAttribute('title');
  assert.deepEqual([await cell('OpenAI'), await cell('Gemini')], ['1 error', 'no faults']);
  await button(page.getByRole('table'), 'shelf.read').click();
  await eventually(async () => assert.equal(await selection(page), '"shelf.read"'));
});

test("Convert gives another provider's tools, and says what it changed and left out", async (t) => {
  const tools = [tool({}, { name: 'shelf.read' }), { type: 'web_search_20250305', name: 'web_search' }];
  const page = await openEditor(t, tools);
  await showTab(page, 'Convert');
  await choose(page, 'Convert for', 'OpenAI');
  await choose(page, 'Converted API', 'Responses');
  await sees(field(page, 'Converted tools'), '"strict"');
  await sees(field(page, 'Changes'), 'shelf_read');
  await sees(page, 'Left out web_search');
  const expected = convert(tools, { provider: 'openai', api: 'responses', lossy: true }).tools;
  assert.deepEqual(JSON.parse(await copied(page, 'Copy the converted tools')), expected);
  await hasValue(page, tools);
});

test('a call gets a verdict, a retry text and a curl command, and only then is the validator loaded', async (t) => {
  served.length = 0;
  const page = await openEditor(t, [tool({}, { name: 'other' }), webhook({ credential: 'library' })]);
  const loadedValidator = () => served.some((path) => /\/calls-[\w-]{8}\.js$/.test(path));
  await showTab(page, 'Convert');
  await field(page, 'Converted tools').waitFor();
  assert.equal(loadedValidator(), false);

  await showTab(page, 'Try a call');
  await choose(page, 'Tool', 'find_book');
  await paste(page, { title: 7 }, field(page, 'Arguments'));
  await sees(field(page, 'Verdict'), 'Rejected');
  await sees(field(page, 'Retry text for the model'), '/title');
  await paste(page, { title: "Ada's" }, field(page, 'Arguments'));
  await sees(field(page, 'Verdict'), 'Valid');
  await sees(field(page, 'The request, as curl'), 'Ada');
  assert.match(
    await field(page, 'The request, as curl').innerText(),
    /library\.example\.com\/find.*Bearer \$TOKEN.*Ada'\\''s/s,
  );
  await sees(page, 'Set the shell variable TOKEN');
  assert.equal(loadedValidator(), true);
});

test("a URL picks the provider, and a table of one's own adds one", async (t) => {
  const page = await openEditor(t, tool({}, { name: 'find_any_book' }));
  await field(page, 'URL').fill('https://api.mistral.ai/v1/chat/completions');
  await sees(page, 'Passes for Mistral');
  await button(page, 'Add a table').click();
  const table = {
    version: 1,
    provider: 'acme',
    extends: 'compatible',
    rules: { 'long-name': { severity: 'error', max: 9 } },
  };
  await page
    .getByRole('dialog')
    .getByRole('textbox')
    .fill(JSON.stringify({ ...table, extends: 'nobody' }));
  await button(page, 'Save').click();
  await sees(page.getByRole('alert'), 'nobody');
  await page.getByRole('dialog').getByRole('textbox').fill(JSON.stringify(table));
  await button(page, 'Save').click();
  await button(page, 'acme: 1 error').click();
  await page.reload();
  await sees(page, 'acme will refuse this');
});

test('a call is tried on the chosen one of two namesakes, is remembered, and may have nulls under Strict', async (t) => {
  const page = await openEditor(
    t,
    ['string', 'integer'].map((type) => tool({ year: { type } }, { name: 'shelf.find' })),
  );
  await showTab(page, 'Try a call');
  await field(page, 'Tool').selectOption({ index: 1 });
  await paste(page, { title: null, year: 1999 }, field(page, 'Arguments'));
  await sees(field(page, 'Retry text for the model'), '/title');
  assert.doesNotMatch(await field(page, 'Retry text for the model').innerText(), /\/year/);
  await showTab(page, 'Findings');
  await choose(page, 'Strict', 'On');
  await showTab(page, 'Try a call');
  await sees(field(page, 'Arguments'), '1999');
  await sees(field(page, 'Verdict'), 'Valid');
});

test('a request is translated for another provider', async (t) => {
  const request = chatRequest(exchange('a'));
  const target = { provider: 'anthropic', model: 'claude-opus-4-6' };
  const page = await openEditor(t, request);
  await showTab(page, 'Translate');
  await field(page, 'Translated model').fill(target.model);
  await sees(field(page, 'Translated request'), target.model);
  await eventually(async () => {
    assert.deepEqual(JSON.parse(await copied(page, 'Copy the translated request')), translate(request, target).request);
  });
});

test("each API's bare list of turns is translated, and a loss leads to its place in the list", async (t) => {
  const page = await openEditor(t);
  const request = { model: 'gpt-4o', messages: chatRequest(exchange('a')).messages };
  const targets = [
    { provider: 'openai', api: 'responses' },
    { provider: 'gemini', api: 'interactions' },
    { provider: 'gemini', api: 'generate-content' },
    { provider: 'bedrock', api: 'converse' },
  ];
  for (const target of targets) {
    const { input, contents, messages } = translate(request, target).request;
    await paste(page, JSON.stringify(input ?? contents ?? messages).replace('On the shelf.', target.api));
    await showTab(page, 'Translate');
    await sees(field(page, 'Translated request'), target.api);
    await sees(field(page, 'Translated request'), 'tool_result');
  }
  const audio = { type: 'input_audio', input_audio: { data: 'AAAA', format: 'wav' } };
  await paste(page, [...request.messages, { role: 'user', content: [{ type: 'text', text: 'Hear this.' }, audio] }]);
  await button(page.locator('.note-warning'), /The recording/).click();
  await isAtObject(page, '"type": "input_audio"');
});

test('what the target would still refuse leads to its place in the translation', async (t) => {
  const page = await openEditor(t, { model: 'gpt-4o', messages: [{ role: 'system', content: 'Be brief.' }] });
  await showTab(page, 'Translate');
  await button(page, /needs at least one entry/).click();
  await hasFocus(field(page, 'Translated request'));
  await eventually(async () => assert.match(await selection(page), /^("messages"|\[\])$/));
});

test('Convert has its own Strict and Gemini field, and obeys no other', async (t) => {
  const tools = [tool()];
  const page = await openEditor(t, tools);
  const gives = (target) =>
    eventually(async () => {
      const lines = await field(page, 'Converted tools').locator('.cm-line').allTextContents();
      assert.deepEqual(JSON.parse(lines.join('')), convert(tools, target).tools);
    });
  await choose(page, 'Strict', 'On');
  await showTab(page, 'Convert');
  await choose(page, 'Convert for', 'OpenAI');
  await gives({ provider: 'openai' });
  await choose(page, 'Strict output', 'On');
  await gives({ provider: 'openai', strict: true });
  await choose(page, 'Strict output', 'As written');
  await choose(page, 'Convert for', 'Gemini');
  for (const geminiField of ['parameters', 'parametersJsonSchema']) {
    await choose(page, 'Converted Gemini field', geminiField);
    await gives({ provider: 'gemini', geminiField });
  }
});

test('a finding, its repair and a conversion each name the object that they are about', async (t) => {
  const shelf = { type: 'object', properties: { floor: { type: 'integer' } }, required: ['floor'] };
  const page = await openEditor(t, tool({ shelves: { type: 'array', items: shelf } }));
  await showTab(page, 'Convert');
  await choose(page, 'Strict output', 'On');
  await sees(
    field(page, 'Changes').getByRole('listitem').filter({ hasText: 'Close the object' }),
    'find_book › shelves[]',
  );
  await showTab(page, 'Findings');
  await choose(page, 'Provider', 'OpenAI');
  await choose(page, 'Strict', 'On');
  await button(finding(page, 'open-object').filter({ hasText: 'shelves[]' }), /Close the object/).click();
  await sees(page, 'close the object (find_book › shelves[])');
});

test('a red cell leads to its findings, the form follows, and its picker marks the faulty tools', async (t) => {
  const names = ['shelf_list', `shelf.${'read_'.repeat(11)}`, 'shelf_add'];
  const tools = names.map((name) => tool({}, { name }));
  const page = await openEditor(t, tools, { viewport: { width: 1280, height: 800 } });
  await showTab(page, 'Tools');
  const last = await page.getByRole('columnheader').last().boundingBox();
  assert.ok(last.x + last.width < 1280 - 12);
  await showTab(page, 'Form');
  const marked = [names[0], `${names[1]} · 1 error`, names[2]];
  assert.deepEqual(await field(page, 'Tool').locator('option').allTextContents(), marked);
  const column = (await page.getByRole('columnheader').allTextContents()).indexOf('OpenAI');
  await page
    .getByRole('row')
    .nth(2)
    .getByRole('cell')
    .nth(column - 1)
    .getByRole('button')
    .click();
  await sees(page, 'OpenAI will refuse this');
  await hasChosen(page, 'Tool', marked[1]);
  await choose(page, 'Tool', names[2]);
  await button(finding(page, 'invalid-name'), /line \d/).click();
  await hasChosen(page, 'Tool', marked[1]);
  await hasFocus(field(page, 'Name'));
});

test('a model of no known maker gets a word, with or without a provider', async (t) => {
  const page = await openEditor(t, tool());
  await field(page, 'Model').fill('zork-9');
  await sees(page, /zork-9 is not of a maker that toolvet knows.*Choose the provider/);
  await choose(page, 'Provider', 'OpenAI');
  await sees(page, /zork-9 is not of a maker that toolvet knows.*may be missed/);
  await field(page, 'Model').fill('gpt-4o');
  await page.getByText('is not of a maker').waitFor({ state: 'detached' });
});

test("a framework's messages are checked and translated", async (t) => {
  const cutOff = { type: 'tool-find', toolCallId: 'a', state: 'input-available', input: {} };
  const uiMessages = [
    { id: '1', role: 'user', parts: [{ type: 'text', text: 'Find it.' }] },
    { id: '2', role: 'assistant', parts: [cutOff] },
  ];
  const langChain = [
    { type: 'human', data: { content: 'Find it.' } },
    { type: 'ai', data: { content: '', tool_calls: [{ id: 'a', name: 'find', args: {} }] } },
  ];
  for (const messages of [uiMessages, langChain]) {
    const page = await openEditor(t, messages);
    await finding(page, 'unanswered-call').first().waitFor();
    await showTab(page, 'History');
    await sees(field(page, 'Turns'), 'Find it.');
    await showTab(page, 'Translate');
    await sees(field(page, 'Translated request'), 'tool_use');
  }
});
