// A safe repair keeps the meaning, and a conversion loses nothing that it does not list.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { convert, fix } from 'toolvet';

const STRICT = { provider: 'openai', api: 'responses', strict: true };
const OPENAPI = { provider: 'gemini', geminiField: 'parameters' };
const string = { type: 'string' };
const object = (properties, rest) => ({ type: 'object', properties, required: Object.keys(properties), ...rest });
const toolOf = (parameters) => ({ name: 'shelve', parameters });
const user = (content) => ({ role: 'user', content });

test('an object is not closed while another schema adds to it', () => {
  const $defs = { base: object({ isbn: string }) };
  const inside = [
    object({ isbn: string }, { anyOf: [object({ wing: string }), object({ floor: string })] }),
    { allOf: [{ $ref: '#/$defs/base' }, object({ wing: string })] },
    object({ wing: string }, { $ref: '#/$defs/base' }),
    object({ isbn: string }, { required: ['isbn', 'wing'] }),
    object({ wing: string }, { if: object({ isbn: string }), else: false }),
  ];
  for (const book of inside) {
    for (const provider of ['openai', 'anthropic']) {
      const { parameters } = fix(toolOf(object({ book }, { $defs })), { provider, strict: true }).output;
      assert.ok(
        new Ajv({ strict: false }).validate(parameters, { book: { isbn: '', wing: '' } }),
        JSON.stringify(book),
      );
    }
  }
});

test('parameters outside `properties` are never dropped', () => {
  const tool = toolOf({ isbn: string });
  for (const target of [STRICT, OPENAPI, { provider: 'anthropic', strict: true }]) {
    assert.deepEqual(fix(tool, target).output.parameters.isbn, string);
    assert.ok(fix(tool, { ...target, unsafe: true }).output.parameters.properties.isbn);
    assert.match(convert(tool, target).json, /isbn/);
  }
});

test('what the model was told survives a conversion', () => {
  const $defs = { wing: { ...string, description: 'A wing.', enum: ['n'], enumDescriptions: ['North.'] } };
  const tool = toolOf(object({ wing: { $ref: '#/$defs/wing', description: 'Where to.' } }, { $defs }));
  const { json } = convert([{ type: 'namespace', name: 'stacks', description: 'Staff only.', tools: [tool] }], OPENAPI);
  for (const words of ['A wing.', 'North.', 'Where to.', 'Staff only.']) assert.ok(json.includes(words), words);
});

test("a webhook's fields are left out, whatever shape they come in", () => {
  const tool = { name: 'renew', endpointUrl: 'https://a.example/hunter2', headers: { Key: 'hunter2' } };
  const shapes = [
    [{ type: 'function', function: tool }, 'openai'],
    [{ ...tool, type: 'function', function: { name: 'renew' } }, 'openai'],
    [{ functionDeclarations: [tool] }, 'gemini'],
    [{ toolSpec: tool }, 'bedrock'],
  ];
  for (const [entry, provider] of shapes) assert.match(convert([entry], { provider }).json, /^(?!.*hunter2).*"renew"/);
});

test('an alias does not depend on the order of the tools', () => {
  const tools = ['a.b', 'a/b', 'search', 'search', '天气', '时间'].map((name, i) => ({ name, description: `${i}` }));
  const [sent, reversed] = [tools, tools.toReversed()].map((list) => convert(list, STRICT).tools);
  assert.deepEqual(reversed.toReversed(), sent);
  assert.equal(new Set(sent.map(({ name }) => name)).size, tools.length);
});

test('a cache point outlives the block that had it', () => {
  const point = { cache_control: { type: 'ephemeral' } };
  const blocks = [
    { type: 'tool_result', tool_use_id: 'lost', content: 'Shelf 4.', ...point },
    { type: 'text', text: '', ...point },
  ];
  for (const block of blocks) {
    const { output, report } = fix([user([{ type: 'text', text: 'Hello.' }, block])], { provider: 'anthropic' });
    assert.ok(report.ok);
    assert.deepEqual(output[0].content.at(-1).cache_control, point.cache_control);
  }
});

test('calls that share an id are matched to their results by name', () => {
  const call = (name) => ({ id: 'call_0', type: 'function', function: { name, arguments: '{}' } });
  const result = (name) => ({ role: 'tool', tool_call_id: 'call_0', name, content: name });
  const messages = [user('Go.'), { role: 'assistant', tool_calls: ['a', 'b'].map(call) }, result('b'), result('a')];
  const [, { tool_calls }, ...results] = fix(messages, { provider: 'mistral' }).output;
  assert.deepEqual(
    results.map(({ tool_call_id }) => tool_calls.find(({ id }) => id === tool_call_id).function.name),
    ['b', 'a'],
  );
});

test('a misplaced signature is moved, and not hidden by the placeholder', () => {
  const contents = [
    { role: 'user', parts: [{ text: 'Go.' }] },
    { role: 'model', parts: [{ functionCall: { name: 'renew', thoughtSignature: 'c2ln' } }] },
    { role: 'user', parts: [{ functionResponse: { name: 'renew', response: {} } }] },
  ];
  const [, { parts }] = fix(contents, { model: 'gemini-3-flash-preview' }).output;
  assert.deepEqual(parts, [{ functionCall: { name: 'renew' }, thoughtSignature: 'c2ln' }]);
});
