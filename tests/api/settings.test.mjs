// What is refused beside tools: settings, attachments and cache markers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, fix } from 'toolvet';

const messages = [{ role: 'user', content: 'Hello' }];
const found = (input, options) =>
  check(input, options).findings.map(({ severity, pointer }) => `${severity} ${pointer}`);
const claude = (content, rest) => ({
  model: 'claude-opus-5',
  max_tokens: 64,
  messages: [{ role: 'user', content }],
  ...rest,
});

/** The header of a PNG, which is all that is read. */
function png(width, height) {
  const header = Buffer.from('89504e470d0a1a0a0000000d49484452000000000000000008060000', 'hex');
  header.writeUInt32BE(width, 16);
  header.writeUInt32BE(height, 20);
  return { type: 'image', source: { type: 'base64', media_type: 'image/png', data: header.toString('base64') } };
}

test('sampling is refused only while a model reasons', () => {
  const sampled = (model, rest) => found({ model, messages, temperature: 0.2, ...rest });
  assert.deepEqual(sampled('gpt-4.1'), []);
  assert.deepEqual(sampled('gpt-5.4'), []);
  assert.deepEqual(sampled('gpt-5.4', { reasoning_effort: 'low' }), ['error /temperature']);
  assert.deepEqual(sampled('gpt-5.6'), ['error /temperature']);
  assert.deepEqual(sampled('gpt-5.6', { reasoning_effort: 'none' }), []);
  assert.deepEqual(sampled('gpt-7'), ['warning /temperature']);
});

test('a setting is renamed safely, but dropped only on request', () => {
  const request = { model: 'gpt-5', messages, max_tokens: 64, temperature: 0.2 };
  const { max_tokens, temperature, ...rest } = request;
  assert.deepEqual(fix(request).output, { ...rest, max_completion_tokens: max_tokens, temperature });
  assert.deepEqual(fix(request, { unsafe: true }).output, { ...rest, max_completion_tokens: max_tokens });
});

test('the limit on pixels is lower among many images', () => {
  const images = (count) => Array.from({ length: count }, (_, i) => png(i === 0 ? 2001 : 2000, 100));
  assert.deepEqual(found(claude(images(20))), []);
  assert.deepEqual(found(claude(images(21))), ['error /messages/0/content/0/source/data']);
});

test('no cut of an image makes a finding of its size, or throws', () => {
  const { source } = png(100, 100);
  for (let length = 4; length <= source.data.length; length++) {
    const image = { type: 'image', source: { ...source, data: source.data.slice(0, length) } };
    assert.deepEqual(found(claude([image])), [], `${length} characters`);
  }
});

test("the body's own cache marker counts, unless the last block has one", () => {
  const cache_control = { type: 'ephemeral' };
  const marked = Array.from({ length: 4 }, () => ({ type: 'text', text: 'A page.', cache_control }));
  assert.deepEqual(found(claude(marked, { cache_control })), []);
  assert.deepEqual(found(claude([...marked, { type: 'text', text: 'Well?' }], { cache_control })), [
    'error /cache_control',
  ]);
});

test("an unknown server gets the maker's errors as warnings, which fix leaves alone", () => {
  const request = { model: 'gpt-5', messages, max_tokens: 64, own_field: true };
  const target = { url: 'https://llm.example/v1/chat/completions' };
  assert.deepEqual(found(request, target), ['warning /max_tokens']);
  assert.deepEqual(fix(request, target).changes, []);
});

test('a table that extends compatible gets none of its guesses, and one that changes it keeps them', () => {
  const request = { model: 'rocket-1', messages, prompt_cache_key: 'a' };
  const under = (table) => found(request, { provider: table.provider, tables: [{ version: 1, ...table }] });
  assert.deepEqual(under({ provider: 'compatible' }), ['warning /prompt_cache_key']);
  assert.deepEqual(under({ provider: 'acme', extends: 'compatible' }), []);
});

test("the schema in Gemini's responseFormat is checked", () => {
  const text = { mimeType: 'application/json', schema: { type: 'object', properties: {}, required: ['isbn'] } };
  for (const responseFormat of [{ text }, [{ text }]]) {
    const request = { contents: [{ parts: [{ text: 'Hello' }] }], generationConfig: { responseFormat } };
    assert.deepEqual(
      check(request, { provider: 'gemini' }).findings.map(({ rule }) => rule),
      ['undeclared-required'],
    );
  }
});

test("Vertex's limit on declarations is an error only within one entry", () => {
  const entry = (prefix, length) => ({
    functionDeclarations: Array.from({ length }, (_, i) => ({ name: `${prefix}${i}` })),
  });
  const sent = (...tools) =>
    found({ contents: [{ role: 'user', parts: [{ text: 'Hello' }] }], tools }, { provider: 'vertex' });
  assert.deepEqual(sent(entry('a', 513)), ['error /tools']);
  assert.deepEqual(sent(entry('a', 300), entry('b', 300)), ['warning /tools']);
});

test('a block of a Converse result has one member', () => {
  const call = { toolUse: { toolUseId: 'a', name: 'f', input: {} } };
  const result = { toolResult: { toolUseId: 'a', content: [{ text: 'Shelf 4.', json: {} }] } };
  const history = [
    { role: 'assistant', content: [call] },
    { role: 'user', content: [result] },
  ];
  assert.deepEqual(found(history, { provider: 'bedrock' }), ['error /1/content/0/toolResult/content/0']);
});

test('a safety identifier may have 128 characters', () => {
  const identified = (length) => found({ model: 'gpt-4.1', messages, safety_identifier: 'a'.repeat(length) });
  assert.deepEqual(identified(128), []);
  assert.deepEqual(identified(129), ['error /safety_identifier']);
});

test('Mistral takes `top_k`', () => {
  assert.deepEqual(found({ model: 'mistral-small-latest', messages, top_k: 40 }, { provider: 'mistral' }), []);
});

test('Bedrock refuses a cache point only for the GLM models that have no cache', () => {
  const content = [{ text: 'Hello' }, { cachePoint: { type: 'default' } }];
  const isTaken = (model) => check({ messages: [{ role: 'user', content }] }, { provider: 'bedrock', model }).ok;
  assert.deepEqual(['zai.glm-4.7', 'zai.glm-5', 'us.zai.glm-5.3'].map(isTaken), [false, false, true]);
});

test('the limits of Gemini 2.5 Flash are certain only on Vertex, which does not reroute it', () => {
  const contents = [{ role: 'user', parts: [{ text: 'Hello' }] }];
  for (const thinkingConfig of [{ thinkingBudget: 30000 }, { thinkingLevel: 'low' }]) {
    const request = { contents, generationConfig: { thinkingConfig } };
    const severities = (provider, model) => check(request, { provider, model }).findings.map((f) => f.severity);
    assert.deepEqual(severities('gemini', 'gemini-2.5-flash'), ['warning']);
    assert.deepEqual(severities('vertex', 'gemini-2.5-flash'), ['error']);
    assert.deepEqual(severities('gemini', 'gemini-2.5-flash-lite'), ['error']);
  }
});

test('Vertex takes the ids of calls and results', () => {
  const call = { id: 'a', name: 'find_book' };
  const contents = [
    { role: 'user', parts: [{ text: 'Hello' }] },
    { role: 'model', parts: [{ functionCall: { ...call, args: {} } }] },
    { role: 'user', parts: [{ functionResponse: { ...call, response: { found: true } } }] },
  ];
  assert.deepEqual(found({ contents }, { provider: 'vertex', model: 'gemini-2.5-pro' }), []);
});
