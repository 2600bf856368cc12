// Each test is damage that some published schema sanitizer has done.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, convert, fix, outline } from 'toolvet';
import { toolset } from 'toolvet/calls';

const OPENAPI = { provider: 'gemini', geminiField: 'parameters' };
const TARGETS = [
  { provider: 'openai', api: 'chat' },
  { provider: 'openai', api: 'responses', strict: true },
  { provider: 'anthropic', strict: true },
  { provider: 'meta', strict: true },
  { provider: 'gemini' },
  OPENAPI,
];

const toolWith = (properties, rest) => [
  { name: 'shelve', parameters: { type: 'object', properties, required: Object.keys(properties), ...rest } },
];
const schemaIn = (tools) =>
  outline(tools)
    .tools[0].schemaPointer.split('/')
    .slice(1)
    .reduce((value, key) => value[key], tools);

/** The schema that each target is sent, after showing that it is accepted and that `value` comes back through it. */
function sent(tools, value, targets = TARGETS) {
  return targets.map((target) => {
    const set = toolset(tools, target);
    assert.ok(check(set.tools, target).ok);
    assert.deepEqual(set.read(set.write({ name: 'shelve', value })).value, value);
    return schemaIn(set.tools);
  });
}

for (const name of ['title', 'pattern', '$ref', 'default']) {
  test(`a property named ${name} is no keyword`, () => {
    const tools = toolWith({ [name]: { type: 'string' } });
    for (const { properties, required } of sent(tools, { [name]: 'Emma' })) {
      assert.deepEqual(Object.keys(properties), required);
      assert.match(required[0], new RegExp(name.replace('$', '')));
    }
    assert.equal(fix(tools, { provider: 'openai', unsafe: true }).output, tools);
  });
}

test('a default is data, however much it looks like a schema', () => {
  const looksFaulty = { type: 'array', requried: ['x'], $ref: '#/nowhere' };
  const tools = toolWith({ filter: { type: 'object', default: looksFaulty } });
  assert.deepEqual(check(tools, TARGETS[0]).findings, []);
  assert.deepEqual(schemaIn(convert(tools, TARGETS[0]).tools).properties.filter.default, looksFaulty);
});

test('a string that reads "object" is not closed', () => {
  const tools = toolWith({ kind: { type: 'string', description: 'object', enum: ['object'] } });
  for (const { properties } of sent(tools, { kind: 'object' })) {
    assert.deepEqual(Object.keys(properties.kind), ['type', 'description', 'enum']);
  }
});

test('a reference that the target lacks is inlined, not dropped', () => {
  const place = { type: 'object', properties: { shelf: { type: 'integer' } }, required: ['shelf'] };
  const tools = toolWith({ place: { $ref: '#/$defs/place' } }, { $defs: { place } });
  const [{ properties }] = sent(tools, { place: { shelf: 4 } }, [OPENAPI]);
  assert.match(properties.place.properties.shelf.type, /integer/i);
});

test('null in an enum does not become an empty string', () => {
  const tools = toolWith({ wing: { type: ['string', 'null'], enum: ['north', null] } });
  for (const schema of sent(tools, { wing: null })) assert.doesNotMatch(JSON.stringify(schema), /""/);
});

test("a tuple keeps its members' types", () => {
  const tools = toolWith({ place: { type: 'array', items: [{ type: 'string' }, { type: 'integer' }], minItems: 2 } });
  for (const schema of sent(tools, { place: ['north', 4] })) assert.match(JSON.stringify(schema), /string.*integer/i);
  for (const target of TARGETS) {
    const set = toolset(tools, target);
    assert.match(JSON.stringify(fix(tools, target).output), /string.*integer/i);
    assert.ok(!set.read({ name: 'shelve', arguments: { place: [4, 'north'] } }).ok);
  }
});

test('a map is not closed until only {} fits', () => {
  const tools = toolWith({ copies: { type: 'object', additionalProperties: { type: 'integer' } } });
  assert.equal(sent(tools, { copies: { north: 2, central: 1 } }).length, TARGETS.length);
});

test('call ids are rewritten only for a provider that refuses them', () => {
  const id = 'functions.shelve:0';
  const messages = [
    { role: 'user', content: 'Shelve it.' },
    { role: 'assistant', tool_calls: [{ id, type: 'function', function: { name: 'shelve', arguments: '{}' } }] },
    { role: 'tool', tool_call_id: id, content: 'Done.' },
  ];
  assert.equal(fix(messages, { provider: 'moonshot', unsafe: true }).output[2].tool_call_id, id);
  const [, call, result] = fix(messages, { provider: 'mistral' }).output;
  assert.match(call.tool_calls[0].id, /^[a-z\d]{9}$/i);
  assert.equal(result.tool_call_id, call.tool_calls[0].id);
});
