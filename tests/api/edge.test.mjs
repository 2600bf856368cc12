// What happens between JavaScript and the modules: strings, exceptions, traps and memory.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { check, convert } from 'toolvet';
import { output, setCacheLimit, toolset } from 'toolvet/calls';
import { estimateTokens } from 'toolvet/history';
import { ticket } from '../../bench/inputs.mjs';

const MIB = 2 ** 20;
const call = { name: ticket.tool.name, arguments: ticket.arguments };

/** The memory of each instance that toolvet has made. */
const memories = [];
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    // A part has no memory of its own.
    if (instance.exports.memory) memories.push(instance.exports.memory);
    return instance;
  },
});
const memoryInUse = () => memories.at(-1).buffer.byteLength;

/** Gives a small toolset for each tenant, and a function that reads a call to each and counts the sets that were rebuilt. */
function tenants(t, count, schemaOf = () => ({ type: 'object' })) {
  const tool = (i) => ({ name: 'find', description: `Finds an order of tenant ${i}.`, parameters: schemaOf(i) });
  const sets = Array.from({ length: count }, (_, i) => toolset([tool(i)]));
  // The calls are too short for the encoder, so it runs only when a set's text is sent again.
  const { mock } = t.mock.method(TextEncoder.prototype, 'encodeInto');
  t.after(() => setCacheLimit(32 * MIB));
  return () => {
    mock.resetCalls();
    for (const set of sets) assert.ok(set.read({ name: 'find', arguments: '{}' }).ok);
    return mock.callCount();
  };
}

test('a text of any length and alphabet crosses whole, and a lone surrogate reaches its rule', () => {
  for (const piece of ['a', 'é', '東', '😀', '\ufffd', 'aaaaaaaaaaaaaaa😀']) {
    for (const count of [1, 9, 33, 64, 5000]) {
      const description = piece.repeat(count);
      const text = (ending) => `{"name":"f","description":"${description}${ending}"}`;
      const surrogates = (ending) =>
        check(text(ending)).findings.filter(({ rule }) => rule === 'lone-surrogate').length;
      assert.equal(convert(text(''), { provider: 'anthropic' }).tools[0].description, description);
      assert.deepEqual(['', '\ud83d', '\ude00\ufffd'].map(surrogates), [0, 1, 1]);
    }
  }
});

test('a refusal is an exception that keeps the instance', () => {
  const set = toolset([ticket.tool]);
  check(ticket.tool);
  const count = memories.length;
  assert.throws(() => check(ticket.tool, { provder: 'openai' }), {
    name: 'TypeError',
    message: /`provder`.*`provider`/,
  });
  assert.throws(() => toolset([ticket.tool], { provider: 'openai', strct: true }), TypeError);
  assert.throws(() => set.result(call, '', { api: 'chats' }), { name: 'TypeError', message: /^unknown.*`chat`/ });
  assert.throws(() => convert('{', { provider: 'openai' }), { name: 'Error', message: /^this is not valid JSON/ });
  assert.equal(memories.length, count);
});

test('a panic says what and where, and costs only that call', (t) => {
  const set = toolset([ticket.tool]);
  const count = memories.length;
  // An encoder that overstates what it wrote sends Rust past the end of its buffer.
  t.mock.method(TextEncoder.prototype, 'encodeInto', () => ({ read: 0, written: 2 ** 30 }), { times: 1 });
  assert.throws(() => set.read(call), /in `readText`.*panicked at src.bindings.text\.rs:\d+:\d+:\s+range start index/s);
  assert.equal(memories.length, count + 1);
  assert.ok(set.read(call).ok);
});

test('running out of memory costs only that call', () => {
  const program = `
    import { toolset } from 'toolvet/calls';
    const set = toolset([{ name: 'f', parameters: { type: 'object' } }]);
    const read = (size) => set.read({ name: 'f', arguments: { text: 'a'.repeat(size) } }).ok;
    for (let i = 0; i < 2; i++) {
      try {
        read(40 << 20);
      } catch (error) {
        console.log(error.cause instanceof WebAssembly.RuntimeError, /out of memory/.test(error.message), read(9));
      }
    }`;
  const output = execFileSync(process.execPath, ['--wasm-max-mem-pages=512', '--input-type=module', '-e', program]);
  assert.equal(output.toString(), 'true true true\n'.repeat(2));
});

test('one huge input does not keep its memory', () => {
  assert.ok(check({ name: 'large', description: 'a'.repeat(100 * MIB) }, { provider: 'openai' }).ok);
  assert.ok(memories.some(({ buffer }) => buffer.byteLength > 100 * MIB));
  assert.ok(memoryInUse() < 16 * MIB);
});

test('a callback may call toolvet, even with an input that uses the instance up', () => {
  const messages = ['one', 'two'].map((content) => ({ role: 'user', content }));
  const large = { name: 'large', description: 'a'.repeat(100 * MIB) };
  const target = { provider: 'openai' };
  const checking = (text) => (text === 'one' && !check(large, target).ok ? 0 : text.length);
  assert.equal(
    estimateTokens(messages, { ...target, count: checking }),
    estimateTokens(messages, { ...target, count: (text) => text.length }),
  );
  assert.ok(memoryInUse() < 16 * MIB);
});

test('two thousand toolsets in turn all stay compiled', (t) => {
  const rebuilt = tenants(t, 2000);
  assert.deepEqual([rebuilt(), rebuilt()], [0, 0]);
});

test('past the limit, misses grow by degrees and every set still works', (t) => {
  const rebuilt = tenants(t, 2000);
  const missesWithin = (bytes) => {
    setCacheLimit(bytes);
    rebuilt();
    return rebuilt();
  };
  assert.equal(missesWithin(0), 2000);
  let bytes = 8 * MIB;
  assert.equal(missesWithin(bytes), 0);
  while (missesWithin(bytes) === 0) bytes *= 0.85;
  assert.ok(rebuilt() < 1400, 'the first limit that is too small already misses nearly always');
  for (const wrong of [-1, Number.NaN, 2 ** 31, '1000']) assert.throws(() => setCacheLimit(wrong), TypeError);
});

test('toolsets with equal schemas keep one copy of them', (t) => {
  setCacheLimit(4 * MIB);
  const rebuilt = tenants(t, 500, () => ({ type: 'object', description: 'An order. '.repeat(5000) }));
  assert.equal(rebuilt(), 0);
});

test('a shared schema is still read back as each set has sent it', () => {
  const tool = { name: 'find', parameters: { type: 'object', properties: { note: { type: 'string' } } } };
  const sets = [toolset([tool]), toolset([tool], { provider: 'openai', strict: true }), toolset([tool])];
  const verdicts = sets.map((set) => set.read({ name: 'find', arguments: '{"note":null}' }).ok);
  assert.deepEqual(verdicts, [false, true, false]);
});

test('when what is compiled does not fit, a miss does not build the set again', (t) => {
  setCacheLimit(2 * MIB);
  const { properties } = ticket.tool.parameters;
  const rebuilt = tenants(t, 600, (i) => ({ type: 'object', title: `${i}`, properties }));
  assert.deepEqual([rebuilt(), rebuilt()], [0, 0]);
  assert.ok(memoryInUse() < 12 * MIB);
});

test('outputs that are no longer used give way to toolsets', (t) => {
  setCacheLimit(2 * MIB);
  for (let i = 0; i < 100; i++) output({ type: 'object', description: `${i}. `.repeat(8000) }, { provider: 'openai' });
  const rebuilt = tenants(t, 100);
  for (let round = 0; round < 5; round++) rebuilt();
  assert.equal(rebuilt(), 0);
});

test('memory stays flat over a million calls and a hundred thousand toolsets', (t) => {
  setCacheLimit(4 * MIB);
  t.after(() => setCacheLimit(32 * MIB));
  const first = toolset([ticket.tool]);
  const count = memories.length;
  for (let i = 0; i < 100_000; i++) {
    const set = toolset([{ name: `tool_${i}`, parameters: { type: 'object' } }]);
    if (i % 10 === 0) assert.ok(set.read({ name: `tool_${i}`, arguments: '{}' }).ok);
    for (let j = 0; j < 10; j++) assert.ok(first.read(call).ok);
  }
  assert.equal(memories.length, count);
  assert.ok(memoryInUse() < 16 * MIB);
});

test('options are told apart however many there are, and after a caller changes them', () => {
  const tool = { name: 'find book', description: 'Finds a book.' };
  for (let i = 0; i < 1500; i++) {
    const model = `model-${i % 700}`;
    assert.equal(check(tool, { provider: 'openai', model }).model, model);
  }
  const options = { provider: 'openai' };
  assert.equal(check(tool, options).ok, false);
  options.rules = { 'invalid-name': 'off' };
  assert.equal(check(tool, options).ok, true);
});

test('two reports share nothing', () => {
  const body = { model: 'gpt-5.4', messages: [{ role: 'user', content: 'Hello' }] };
  const first = check(body);
  const expected = structuredClone(first);
  for (const list of [first.findings, first.unchecked, first.providers]) list.push('changed');
  assert.deepEqual(check(body), expected);
});
