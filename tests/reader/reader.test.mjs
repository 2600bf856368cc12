import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, fix } from 'toolvet';
import { findingOf, readText } from 'toolvet/reader';
import { spanOf } from 'toolvet/source';
import { forms, HEADER_VALUE, REFUSAL, request, URL } from './forms.mjs';

const only = async (text) => {
  const { entries } = await readText(text);
  assert.equal(entries.length, 1);
  return entries[0];
};
const jsonOf = async (text) => {
  const { source, fault } = await only(text);
  assert.equal(fault, undefined);
  return source.json;
};
const faultOf = async (text) => (await only(text)).fault;
const underlined = (text, { source, start }, finding) => {
  const span = spanOf(source, finding);
  return text.slice(start + span.start, start + span.end);
};
const lines = (values) => `${values.map((value) => JSON.stringify(value)).join('\n')}\n`;

for (const [name, plain] of Object.entries(forms)) {
  test(`${name} is read as its clean JSON, with each value's place and no header`, async () => {
    for (const text of [plain, `\uFEFF${plain.replaceAll('\n', '\r\n')}`]) {
      const entry = await only(text);
      assert.equal(entry.fault, undefined);
      assert.deepEqual(JSON.parse(entry.source.json.trim()), request);
      assert.match(underlined(text, entry, { pointer: '/tools/0/function/name' }), /^\W{0,2}get tide\W{0,2}$/);
      assert.ok(!JSON.stringify([entry.source.text, entry.target]).includes(HEADER_VALUE));
    }
  });

  test(`${name} is rewritten in its own syntax, or not at all`, async () => {
    const { entries, rewrite, syntax } = await readText(plain);
    const keepsSyntax = !/JavaScript|Python|curl/.test(name);
    assert.equal(rewrite !== undefined, keepsSyntax);
    if (!rewrite) return;
    const text = rewrite([fix(entries[0].source.json).patch]);
    assert.equal((await readText(text)).syntax, syntax);
    assert.deepEqual(JSON.parse(await jsonOf(text)), fix(request).output);
  });
}

test('a value that is cut off anywhere is never completed', async () => {
  const names = ['JSON with comments', 'a JavaScript object', 'a Python dict', 'a Python call', 'a curl command'];
  for (const text of names.map((name) => forms[name])) {
    for (let length = text.indexOf('gpt-5'); length < text.length - 1; length += 3) {
      const { entries } = await readText(text.slice(0, length));
      assert.ok(entries[0].fault, text.slice(0, length));
    }
    assert.match((await faultOf(text.slice(0, text.indexOf('get tide') + 2))).message, /cut off/);
  }
  const logged = JSON.stringify({ body: JSON.stringify(request).slice(0, 150) });
  assert.match((await faultOf(logged)).message, /cut off/);
});

test('a missing comma after a string is named as such', async () => {
  const { message, span } = await faultOf('{ "name": "f" "parameters": {} }');
  assert.match(message, /a comma is missing/);
  assert.deepEqual(span, { start: 14, end: 26 });
});

test('the URL and the refusal come from what surrounds a request', async () => {
  assert.equal((await only(forms['a curl command'])).target.url, URL);
  for (const name of ['HAR', 'a log whose body is a string']) {
    const { entries, passedOver } = await readText(forms[name]);
    assert.deepEqual([entries[0].target.url, entries[0].answer.message, passedOver], [URL, REFUSAL, 1]);
  }
  for (const name of ['a Langfuse row', 'an OpenInference span'])
    assert.deepEqual((await only(forms[name])).answer, { message: REFUSAL });
  const accepted = { request, response: { status: 200, body: { model: 'gpt-5', tools: request.tools } } };
  assert.equal((await only(JSON.stringify([accepted]))).answer, undefined);
});

test('a Langfuse row gives its model to a bare list of messages', async () => {
  const { source, target } = await only(
    JSON.stringify([{ type: 'GENERATION', model: 'gpt-5', input: request.messages }]),
  );
  assert.deepEqual([JSON.parse(source.json), target.model], [request.messages, 'gpt-5']);
});

test("OpenTelemetry's messages are checked for their pairing", async () => {
  const messages = (id) => [
    { role: 'user', parts: [{ type: 'text', content: 'Tide?' }] },
    { role: 'assistant', parts: [{ type: 'tool_call', id: 'a', name: 'tide', arguments: {} }] },
    { role: 'tool', parts: [{ type: 'tool_call_response', id, response: '14:05' }] },
  ];
  const span = (id) => JSON.stringify({ attributes: { 'gen_ai.input.messages': JSON.stringify(messages(id)) } });
  const good = await only(span('a'));
  assert.deepEqual(check(good.source.json, good.target).findings, []);
  const bad = await only(span('b'));
  const [finding] = check(bad.source.json, bad.target).findings;
  assert.equal(finding.rule, 'orphan-result');
  assert.match(underlined(span('b'), bad, finding), /^\{.{0,12}tool_call_response.*14:05\\"\}$/);
});

test('a message on each line is one conversation', async () => {
  const text = lines(request.messages);
  const { entries, rewrite } = await readText(text);
  assert.equal(underlined(text, entries[0], { pointer: '/1/tool_call_id' }), '"call_lost"');
  assert.equal(rewrite([fix(entries[0].source.json).patch]), lines(fix(request.messages).output));

  const session = lines([{ type: 'summary' }, ...request.messages.map((message, uuid) => ({ uuid, message }))]);
  const wrapped = await readText(session);
  assert.deepEqual(JSON.parse(wrapped.entries[0].source.json), request.messages);
  assert.deepEqual([wrapped.passedOver, wrapped.rewrite], [1, undefined]);
});

test('tools without their brackets are a list', async () => {
  const tool = JSON.stringify(request.tools[0], undefined, 2);
  assert.deepEqual(JSON.parse(await jsonOf(`${tool},\n${tool},`)), [request.tools[0], request.tools[0]]);
});

test("numbers and strings keep their language's meaning", async () => {
  assert.equal(
    await jsonOf(String.raw`{'a': 9007199254740993, 'b': (-1_0, .5, 0xff), 'c': '\d\x41\n' r'\n', 'd': dict(e=None)}`),
    String.raw`{"a":9007199254740993,"b":[-10,0.5,255],"c":"\\dA\n\\n","d":{"e":null}}`,
  );
  assert.equal(
    await jsonOf("{ a: 9007199254740993n, b: undefined, c: 'x\\n' + `y`, 1: -1e3 }"),
    '{"a":9007199254740993,"c":"x\\ny","1":-1e3}',
  );
});

test('what cannot be read gets its cause, and no guess', async () => {
  const causes = [
    [String.raw`{"pattern": "\d+"}`, /backslash/, '"\\d+"'],
    ['{"required": ["a" "b"]}', /comma/, '"b"'],
    ['{ model: "gpt-5", messages }', /variable/, 'messages'],
    ["client.create(model='gpt-5', tools=load())", /code/, 'load()'],
    ['{ messages: [ [Object] ] }', /console\.log/, 'Object'],
    ['curl https://example.com -H "A: b" -d @body.json', /in a file/, 'curl'],
    ['curl "https://example.com" ^\n  --data-raw ^"^{^}^"', /Windows/, 'curl'],
    ['My request fails.', /holds no request/, ''],
  ];
  for (const [text, message, place] of causes) {
    const { fault, start } = await only(text);
    assert.match(fault.message, message);
    assert.equal(text.slice(start + fault.span.start, start + fault.span.end), place);
  }
});

test('a fault becomes a finding, without the secret that it quotes', async () => {
  const key = `sk-ant-api03-${'aB3d'.repeat(12)}`;
  const fault = await faultOf('{"messages": [{"role": "us');
  const { rule, severity, message, help } = findingOf({ ...fault, message: `it ends after ${key}` });
  assert.deepEqual([rule, severity, help], ['invalid-json', 'error', fault.help]);
  assert.match(message, /^it ends after /);
  assert.ok(!message.includes(key));
});

test('nothing is run', async () => {
  assert.match((await faultOf('({ model: (globalThis.wasRun = true), messages: [] })')).message, /code/);
  assert.equal(globalThis.wasRun, undefined);
});

test('a text that is nested without end is refused', async () => {
  for (const text of ['['.repeat(50_000), `${"{'a':".repeat(5000)}1${'}'.repeat(5000)}`]) {
    const { source, fault } = await only(text);
    assert.ok(fault ?? !check(source.json).ok);
  }
});
