import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toolset } from 'toolvet/calls';

const object = (properties, required = []) => ({ type: 'object', properties, required });
const lend = {
  name: 'library.lend',
  parameters: object(
    {
      isbn: { type: 'string', minLength: 3 },
      weeks: { type: 'integer', default: 2 },
      cover: { enum: ['hard', 'soft'] },
    },
    ['isbn'],
  ),
};
const strict = { provider: 'openai', api: 'chat', strict: true };
const read = (set, text, name = 'library.lend') => set.read({ name, arguments: text });

test("a call is read in every API's shape", () => {
  const [name, input] = ['library.lend', { isbn: '123' }];
  const text = JSON.stringify(input);
  const calls = [
    { name, arguments: text },
    { name, arguments: input },
    { id: 'call_1', type: 'function', function: { name, arguments: text } },
    { type: 'function_call', call_id: 'call_1', name, arguments: text, status: 'completed' },
    { type: 'tool_use', id: 'toolu_1', name, input },
    { functionCall: { name, args: input }, thoughtSignature: 'c2ln' },
    { name, args: input },
    { toolUse: { toolUseId: 'use_1', name, input } },
  ];
  for (const call of calls) assert.deepEqual(toolset([lend]).read(call), { ok: true, name, index: 0, value: input });
  assert.throws(() => toolset([lend]).read({ type: 'text', text: 'Hi' }), /not a tool call/);
});

test('aliases and rewrites are undone, and no default is filled in', () => {
  const set = toolset([lend], strict);
  assert.equal(set.tools[0].function.name, 'library_lend');
  const reading = read(set, '{"isbn":"123","weeks":null,"cover":null}', 'library_lend');
  assert.deepEqual(reading, { ok: true, name: 'library.lend', index: 0, value: { isbn: '123' } });
});

test('namespaces and repeated names lead to the right tool', () => {
  const find = { type: 'function', name: 'find', parameters: object({}) };
  const spaces = ['books', 'films'].map((name) => ({ type: 'namespace', name, description: name, tools: [find] }));
  const call = { type: 'function_call', namespace: 'films', name: 'find', arguments: '{}' };
  assert.equal(toolset(spaces, { provider: 'meta', api: 'responses' }).read(call).namespace, 'films');
  const merged = toolset([find, find], { provider: 'anthropic' });
  assert.deepEqual(
    merged.tools.map(({ name }) => read(merged, '{}', name).index),
    [0, 1],
  );
});

test("a custom tool's input is its text, also where it goes as a function", () => {
  const sql = [{ type: 'custom', name: 'sql' }];
  const native = { type: 'custom_tool_call', call_id: 'call_1', name: 'sql', input: 'SELECT 1' };
  assert.equal(toolset(sql, { provider: 'openai', api: 'responses' }).read(native).value, 'SELECT 1');
  assert.equal(
    toolset(sql, { provider: 'anthropic' }).read({ name: 'sql', input: { input: 'SELECT 1' } }).value,
    'SELECT 1',
  );
});

test('each failure has its reason, and a retry that helps', () => {
  const set = toolset([lend]);
  const empty = { name: 'library.lend', arguments: '' };
  const failures = [
    [read(set, '{}', 'library.lnd'), 'unknown-tool', /library\.lend/],
    [read(set, '{"isbn":"12'), 'truncated', /library\.lend/],
    [set.read({ ...empty, truncated: true }), 'truncated', /library\.lend/],
    [set.read({ ...empty, type: 'function_call', status: 'incomplete' }), 'truncated', /library\.lend/],
    [read(set, "{'isbn':'123'}"), 'syntax', /JSON/],
    [read(set, '{"isbn":"123","weeks":"3"}'), 'invalid', /weeks.*integer/],
    [read(set, '{"isbn":"123","cover":"sofft"}'), 'invalid', /hard.*soft/],
    [read(set, '{}'), 'invalid', /isbn/],
  ];
  for (const [{ ok, reason, retry }, expected, hint] of failures) {
    assert.deepEqual([ok, reason], [false, expected]);
    assert.match(retry, hint);
  }
});

test('a constraint that the provider never saw still holds, in the name that the model saw', () => {
  const set = toolset([lend], { provider: 'anthropic', strict: true });
  assert.equal(set.tools[0].input_schema.properties.isbn.minLength, undefined);
  const { errors, retry } = read(set, '{"isbn":"1"}', 'library_lend');
  assert.deepEqual(
    errors.map(({ pointer }) => pointer),
    ['/isbn'],
  );
  assert.match(retry, /library_lend/);
});

test('empty and null arguments of a finished call are an empty object', () => {
  const set = toolset([{ name: 'ping', parameters: object({}) }]);
  for (const given of ['', ' ', 'null', null, undefined]) assert.deepEqual(read(set, given, 'ping').value, {});
});

test('a large integer is never rounded', () => {
  const set = toolset(
    [{ name: 'get', parameters: object({ ids: { type: 'array', items: { type: 'integer' } } }) }],
    strict,
  );
  const value = { ids: [9007199254740993n, 7, -123456789012345678901234567890n] };
  const text = '{"ids":[9007199254740993,7,-123456789012345678901234567890]}';
  assert.deepEqual(read(set, text, 'get').value, value);
  assert.deepEqual(read(set, value, 'get').value, value);
  assert.deepEqual(read(set, { ids: [2 ** 60] }, 'get').value, { ids: [2 ** 60] });
  assert.equal(set.write({ name: 'get', value }).arguments, text);
  assert.equal(set.result({ id: 'call_1', name: 'get' }, value).content, text);
  const gemini = toolset([{ name: 'get', parameters: object({}) }], { provider: 'gemini' });
  assert.deepEqual(gemini.write({ name: 'get', value }).arguments, value);
  assert.deepEqual(gemini.result({ name: 'get' }, value).functionResponse.response.output, value);
  const stream = gemini.stream('messages');
  stream.push({ type: 'content_block_start', index: 0, content_block: { type: 'tool_use', name: 'get' } });
  stream.push({ type: 'content_block_delta', index: 0, delta: { partial_json: text } });
  assert.deepEqual(gemini.read(stream.end()[0]).value, value);
});

test('a broken schema fails only its own tool', () => {
  const set = toolset([{ name: 'broken', parameters: object({ a: { $ref: '#/$defs/none' } }) }, lend]);
  assert.equal(read(set, '{"a":1}', 'broken').ok, false);
  assert.equal(read(set, '{"isbn":"123"}').ok, true);
});

test('write is the inverse of read, and keeps the id and the signature', () => {
  const call = { name: 'library.lend', value: { isbn: '123' }, id: 'call_1', signature: 'c2ln' };
  assert.deepEqual(toolset([lend], strict).write(call), {
    name: 'library_lend',
    arguments: '{"isbn":"123","weeks":null,"cover":null}',
    id: 'call_1',
    signature: 'c2ln',
  });
  for (const provider of ['openai', 'meta', 'anthropic', 'gemini', 'bedrock']) {
    const set = toolset([lend], { provider, strict: true });
    assert.deepEqual(set.read(set.write(call)).value, call.value);
  }
  assert.throws(() => toolset([lend]).write({ name: 'return', value: {} }), /no tool named/);
});

test('a toolset outlives its place in the cache', () => {
  const sets = Array.from({ length: 100 }, (_, n) =>
    toolset([{ name: 'pick', parameters: object({ n: { const: n } }) }], strict),
  );
  for (const [n, set] of sets.entries()) {
    assert.deepEqual(read(set, `{"n":${n}}`, 'pick').value, { n });
    assert.equal(read(set, `{"n":${n + 1}}`, 'pick').reason, 'invalid');
  }
});

test('a toolset and a stream outlive the instance that a huge call used up', () => {
  const set = toolset([lend]);
  const stream = set.stream('generate-content');
  stream.push({
    candidates: [{ content: { parts: [{ functionCall: { name: 'library.lend', args: { isbn: '123' } } }] } }],
  });
  assert.equal(read(set, `{"isbn":"${'1'.repeat(40 << 20)}"}`).value.isbn.length, 40 << 20);
  assert.deepEqual(set.read(stream.end()[0]).value, { isbn: '123' });
});

test('without a target, `tools` is the list of whatever was given', () => {
  const request = { model: 'gpt-5', messages: [{ role: 'user', content: 'Hi' }] };
  for (const input of [lend, [lend], { tools: [lend] }, { ...request, tools: [lend] }, `\uFEFF${JSON.stringify(lend)}`])
    assert.deepEqual(toolset(input).tools, [lend]);
});

test('a later change to the tools does not reach the toolset', () => {
  const tools = structuredClone([lend]);
  const set = toolset(tools);
  tools[0].parameters.required.push('weeks');
  for (let others = 0; others < 40; others++) toolset([lend]);
  assert.equal(read(set, '{"isbn":"123"}').ok, true);
});
