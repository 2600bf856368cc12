import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toolset } from 'toolvet/calls';
import { z } from 'zod';

const properties = {
  path: { type: 'string' },
  tags: { type: 'array', items: { type: 'string' } },
  sizes: { type: 'array', items: { type: 'integer' } },
  place: { type: 'object', properties: { shelf: { type: 'integer' } }, required: ['shelf'] },
  places: { type: 'array', items: { type: 'object', properties: { shelf: { type: 'integer' } } } },
  counts: { type: 'object', additionalProperties: { type: 'integer' } },
  limit: { type: 'integer', maximum: 100 },
  id: { type: 'integer' },
  force: { type: 'boolean' },
  either: { type: ['string', 'integer'] },
  twoWays: { anyOf: [{ type: 'integer' }, { type: 'array', items: { type: 'string' } }] },
};
const tool = { name: 'f', parameters: { type: 'object', properties, additionalProperties: false } };
const sets = [toolset([tool]), toolset([tool], { provider: 'anthropic' })];
const strict = toolset([tool], { provider: 'openai', strict: true });
const repair = (set, text) => set.read({ name: 'f', arguments: text }, { repair: true });
const listed = ({ repairs }) => repairs.map(({ kind, pointer }) => `${kind}${pointer}`).join(' ');

for (const [text, value, repairs] of [
  ['{"tags":"[\\"a\\",\\"b\\"]"}', { tags: ['a', 'b'] }, 'quoted/tags'],
  ['{"tags":"[\'a\']"}', { tags: ['a'] }, 'quoted/tags single-quotes/tags'],
  ['{"place":"{\\"shelf\\":\\"4\\"}"}', { place: { shelf: 4 } }, 'quoted/place quoted/place/shelf'],
  ['"{\\"path\\":\\"a\\"}"', { path: 'a' }, 'quoted'],
  ['{"limit":"3","force":"true"}', { limit: 3, force: true }, 'quoted/limit quoted/force'],
  ['{"id":"9007199254740993"}', { id: 9007199254740993n }, 'quoted/id'],
  ['{"path":"a","limit":null}', { path: 'a' }, 'null-optional/limit'],
  ['{"tags":"3","sizes":"3"}', { tags: ['3'], sizes: [3] }, 'lone-item/tags lone-item/sizes quoted/sizes'],
  ['{"places":{"shelf":"4"}}', { places: [{ shelf: 4 }] }, 'lone-item/places quoted/places/shelf'],
  ['{"path":"a","path":"a"}', { path: 'a' }, ''],
  ['```json\n{"path":"```"}\n```', { path: '```' }, 'fence'],
  [`{'path': 'it\\'s "True"', 'force': True}`, { path: `it's "True"`, force: true }, 'single-quotes python-constant'],
  ['{path: "a,}", "tags": ["b",],}', { path: 'a,}', tags: ['b'] }, 'bare-key trailing-comma'],
  ['{"path":"a\nb"}', { path: 'a\nb' }, 'control-character'],
  ['{}{"path":"a"}', { path: 'a' }, 'empty-object'],
  [String.raw`{"path":"C:\Users\me"}`, { path: String.raw`C:\Users\me` }, 'backslash'],
  ['{"either":"3","path":"[1]","limit":"3"}', { either: '3', path: '[1]', limit: 3 }, 'quoted/limit'],
  ['{"either":"3"}', { either: '3' }, ''],
]) {
  test(`repairs ${JSON.stringify(text)}`, () => {
    for (const set of sets) {
      const reading = repair(set, text);
      assert.deepEqual([reading.value, listed(reading)], [value, repairs]);
      assert.equal(set.read({ name: 'f', arguments: text }).ok, repairs === '');
    }
    assert.deepEqual(repair(strict, text).value, value);
  });
}

for (const [text, reason] of [
  ['{"path":"a"}{"path":"b"}', 'syntax'],
  ['{}{"path":"a"}{"path":"b"}', 'syntax'],
  ['```\n{"path":"a"}\n```\n```\n{"path":"b"}\n```', 'syntax'],
  ['Here it is: {"path":"a"}', 'syntax'],
  ['{"sizes":[1 2],}', 'syntax'],
  ['{"sizes":[,],}', 'syntax'],
  [String.raw`{"path":"C:\Users\new"}`, 'syntax'],
  [String.raw`{"path":"C:\Users","tags":["C:\temp"]}`, 'syntax'],
  ["{'path': 'it's'}", 'syntax'],
  [String.raw`{"path":"my\_file.txt"}`, 'syntax'],
  ['{"places":{"top":{"shelf":4}}}', 'invalid'],
  ['{"places":{}}', 'invalid'],
  ['{"path":"a', 'truncated'],
  ["{'force': Tr", 'truncated'],
  ["{'path': 'a', 'limit': 1", 'truncated'],
  ['```json\n{"path":"a"}', 'truncated'],
  ['{"tags":"[\\"a\\",\\"b"}', 'invalid'],
  ['{"tags":"a, b"}', 'invalid'],
  ['{"tags":""}', 'invalid'],
  ['{"twoWays":"3"}', 'invalid'],
  ['{"limit":"3.5"}', 'invalid'],
  ['{"limit":"007"}', 'invalid'],
  ['{"limit":"101"}', 'invalid'],
  ['{"force":"yes"}', 'invalid'],
  ['{"path":3}', 'invalid'],
  ['{"place":{"shelf":null}}', 'invalid'],
  ['{"counts":{"a":null}}', 'invalid'],
]) {
  test(`refuses ${JSON.stringify(text)}`, () => {
    for (const set of [...sets, strict]) assert.equal(repair(set, text).reason, reason);
  });
}

test('a call that a stream has marked as cut off is not repaired', () => {
  const call = { name: 'f', arguments: '{"limit":"3"}', truncated: true };
  assert.equal(strict.read(call, { repair: true }).reason, 'truncated');
});

test('repairs inside rewrites, and in arguments that are an object', () => {
  const input = { counts: '[{"key":"a","value":"1"}]', limit: null };
  const reading = strict.read({ type: 'tool_use', id: 'toolu_1', name: 'f', input }, { repair: true });
  assert.deepEqual([reading.value, listed(reading)], [{ counts: { a: 1 } }, 'quoted/counts quoted/counts/0/value']);
});

test('the tag of a union says which type is meant', () => {
  const branch = (kind, type) => ({ type: 'object', properties: { kind: { const: kind }, at: { type } } });
  const set = toolset([{ name: 'f', parameters: { anyOf: [branch('name', 'string'), branch('line', 'integer')] } }]);
  assert.deepEqual(repair(set, '{"at":"3","kind":"line"}').value, { at: 3, kind: 'line' });
  assert.deepEqual(repair(set, '{"at":"3","kind":"name",}').value, { at: '3', kind: 'name' });
});

test("a library's parser runs on the repaired value", async () => {
  const set = toolset([{ name: 'f', parameters: z.object({ weeks: z.number(), note: z.string().default('none') }) }]);
  const reading = await set.readAsync({ name: 'f', arguments: '{"weeks":"2"}' }, { repair: true });
  assert.deepEqual([reading.parsed, listed(reading)], [{ weeks: 2, note: 'none' }, 'quoted/weeks']);
});

test('without the option, the retry text names the cause', () => {
  for (const [text, cause] of [
    ['```json\n{"path":"a"}\n```', /code fence/],
    ['Sure!\n```json\n{"path":"a"}\n```', /code fence/],
    ["{'force': True}", /single quotes.*Python/],
    ['{"path":"a",}', /trailing comma/],
    ['{"path":"a\nb"}', /raw line break/],
    ['{}{"path":"a"}', /empty object/],
    ['{"path":"a"}{"path":"b"}', /several objects/],
    [String.raw`{"path":"C:\Users"}`, /backslash/],
    [String.raw`{"path":"my\_file"}`, /backslash that may or may not be meant/],
    ["{'path':'it's'}", /quote inside a string/],
    ['{"path":"a "b" c"}', /quote inside a string/],
  ])
    for (const set of [...sets, strict]) assert.match(set.read({ name: 'f', arguments: text }).retry, cause);
});

test('valid arguments of which the handler would miss a part are refused, and the retry text says why', () => {
  const steps = z.array(z.object({ dryRun: z.boolean().optional() }));
  const library = z.object({ path: z.string().optional(), dryRun: z.boolean().optional(), steps: steps.optional() });
  const plain = z.toJSONSchema(library, { io: 'input' });
  for (const parameters of [plain, library]) {
    for (const target of [undefined, { provider: 'llamacpp' }]) {
      const set = toolset([{ name: 'f', parameters }], target);
      for (const [text, cause] of [
        ['{"path":"a","dry_run":true}', /"dry_run": write "dryRun"/],
        ["{'steps':[{'DryRun':True}]}", /steps.*"DryRun": write "dryRun"/],
        ['{"path":"a","step":[]}', /"step": write "steps"/],
        ['{"path":"a","options":{"dryRun":true}}', /options.*"dryRun": move it to the top level/],
        ['{"steps":[{"path":"a"}]}', /steps.*"path": move it to the top level/],
        ['{"name":"f","arguments":{"path":"a"}}', /wrapped in "arguments"/],
        ['{"name":"f","arguments":"{\\"path\\":\\"a\\"}"}', /wrapped in "arguments"/],
        ['{"parameters":{"path":"a"}}', /wrapped in "parameters"/],
        ['{"dryRun":true,"dryRun":false}', /"dryRun" more than once/],
        ["{'dryRun':'true','dryRun':'false'}", /"dryRun" more than once/],
      ])
        assert.match(repair(set, text).retry ?? '', cause, text);
      for (const text of ['{"dryRun":true,"dry_run":true}', '{"path":"a","name":"f"}', '{"input":{"other":1}}'])
        assert.equal(repair(set, text).ok, true, text);
      assert.equal(set.read({ name: 'f', arguments: '{"dry_run":true}' }).ok, true);
    }
  }
});

test('a tool may declare what looks like an envelope, and a map may have any keys', () => {
  const labels = { type: 'object', properties: { dryRun: {} }, additionalProperties: { type: 'string' } };
  const properties = { name: { type: 'string' }, arguments: { type: 'object' }, labels };
  const set = toolset([{ name: 'f', parameters: { type: 'object', properties } }]);
  assert.equal(repair(set, '{"name":"f","arguments":{"name":"g"},"labels":{"dry_run":"a"}}').ok, true);
  assert.equal(repair(set, '{"arguments":{"name":"g","inner":{"labels":1}}}').ok, true);
});

test('a name with the wrong prefix gets the one tool that it can mean', () => {
  const server = (name, ...tools) => ({
    type: 'namespace',
    name,
    tools: tools.map((name) => ({ name, inputSchema: {} })),
  });
  const set = toolset([server('memory', 'search', 'read'), server('files', 'read')], { provider: 'llamacpp' });
  const retry = (name) => set.read({ name, arguments: '{}' }).retry;
  assert.match(retry('search'), /Did you mean "memory__search"/);
  assert.match(retry('functions.files__read'), /Did you mean "files__read"/);
  assert.doesNotMatch(retry('read'), /Did you mean/);
});
