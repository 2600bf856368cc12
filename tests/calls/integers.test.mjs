import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toolset } from 'toolvet/calls';

const tool = { name: 'f', parameters: { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] } };

test('`read` gives a bigint only where a number would lose an integer', () => {
  const expected = {
    '9007199254740993': 9007199254740993n,
    '-9007199254740993.0': -9007199254740993n,
    '9.007199254740993e15': 9007199254740993n,
    // A number prints these digits, but holds 1234567890123456768.
    1234567890123456800: 1234567890123456800n,
    '100000000000000000001': 100000000000000000001n,
    100000000000000000000: 1e20,
    1000000000000000000: 1e18,
    123456789012345670000: 1.2345678901234567e20,
    '1.2345678901234567e+30': 1.2345678901234567e30,
    0.12345678901234568: 0.12345678901234568,
    1234567890123456: 1234567890123456,
  };
  const set = toolset([tool]);
  for (const [digits, n] of Object.entries(expected)) {
    const text = `{"quoted":"\\\\\\" ${digits}","n":${digits}}`;
    for (const call of [{ name: 'f', arguments: text }, { function: { name: 'f', arguments: text } }])
      assert.deepEqual(set.read(call).value, { quoted: `\\" ${digits}`, n }, digits);
  }
});

test('a number that is written, or was already parsed, reads back as that number', () => {
  const set = toolset([tool], { provider: 'openai', strict: true });
  assert.deepEqual(set.read(set.write({ name: 'f', value: { n: 1e20 } })).value, { n: 1e20 });
  const parsed = { n: Number('1234567890123456800') };
  assert.deepEqual(set.read({ name: 'f', arguments: parsed }).value, parsed);
});

test("a toolset's `json` has every digit, with a target or without", () => {
  const text = '[{"name":"f","parameters":{"type":"object","properties":{"n":{"enum":[9007199254740993]}}}}]';
  assert.equal(toolset(text).json, text);
  const set = toolset(text, { provider: 'anthropic' });
  assert.match(set.json, /\[9007199254740993]/);
  assert.deepEqual(JSON.parse(set.json), set.tools);
});

test('with `bigint: false`, an integer that JSON.stringify would throw on is refused', async () => {
  const set = toolset([tool], { provider: 'llamacpp' });
  const call = { name: 'f', arguments: '{"n":1,"ids":[9007199254740993]}' };
  assert.match(set.read(call, { bigint: false }).retry, /ids.*too many digits/);
  assert.equal((await set.readAsync(call, { bigint: false, repair: true })).errors[0].pointer, '/ids/0');
  assert.deepEqual(set.read({ name: 'f', arguments: '{"n":1e20}' }, { bigint: false }).value, { n: 1e20 });
});
