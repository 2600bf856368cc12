import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setCacheLimit, toolset } from 'toolvet/calls';
import { z } from 'zod';

const STRICT = { provider: 'openai', strict: true };
const object = (properties, required = []) => ({ type: 'object', properties, required, additionalProperties: false });
const setOf = (parameters, target) => toolset([{ name: 'f', parameters }], target);
const chunk = (call, index = 0) => ({ choices: [{ index: 0, delta: { tool_calls: [{ index, ...call }] } }] });

/** The events that start a call, add a piece to it, and end it. */
const WIRES = {
  chat: {
    start: (name) => chunk({ id: 'c1', function: { name, arguments: '' } }),
    piece: (text, at) => ({ ...chunk({ function: { arguments: text } }), obfuscation: `x${at}` }),
    end: () => ({ choices: [{ index: 0, delta: {}, finish_reason: 'tool_calls' }] }),
  },
  responses: {
    start: (name) => ({
      type: 'response.output_item.added',
      sequence_number: 0,
      item: { type: 'function_call', id: 'fc1', call_id: 'c1', name, arguments: '' },
    }),
    piece: (delta, at) => ({
      type: 'response.function_call_arguments.delta',
      sequence_number: at + 1,
      item_id: 'fc1',
      delta,
    }),
    end: (text) => ({ type: 'response.function_call_arguments.done', item_id: 'fc1', arguments: text }),
  },
  messages: {
    start: (name) => ({ type: 'content_block_start', index: 0, content_block: { type: 'tool_use', id: 'c1', name } }),
    piece: (text) => ({
      type: 'content_block_delta',
      index: 0,
      delta: { type: 'input_json_delta', partial_json: text },
    }),
    end: () => ({ type: 'message_delta', delta: { stop_reason: 'tool_use' } }),
  },
  converse: {
    start: (name) => ({ contentBlockStart: { contentBlockIndex: 0, start: { toolUse: { toolUseId: 'c1', name } } } }),
    piece: (input) => ({ contentBlockDelta: { contentBlockIndex: 0, delta: { toolUse: { input } } } }),
    end: () => ({ messageStop: { stopReason: 'tool_use' } }),
  },
};

function begins(part, whole) {
  if (typeof part === 'string') return part.isWellFormed() && whole.startsWith(part);
  if (typeof part !== 'object' || part === null) return part === undefined || part === whole;
  return Object.entries(part).every(([key, member]) => Object.hasOwn(whole, key) && begins(member, whole[key]));
}

/** Streams `text` one UTF-16 unit at a time, and returns a snapshot of the call after each. */
function follow(set, text, { api = 'chat', name = 'f', after } = {}) {
  const stream = set.stream(api);
  stream.push(WIRES[api].start(name));
  const steps = text.split('').map((unit, at) => {
    stream.push(WIRES[api].piece(unit, at));
    after?.(at, stream);
    return structuredClone(stream.partial()[0]);
  });
  return { stream, steps };
}

const after = (set, text) => follow(set, text).steps.at(-1);

const shape = (kind) => object({ kind: { const: kind }, [`${kind}Size`]: { type: 'number' } }, ['kind']);
const rewritten = {
  name: 'notes.save',
  parameters: object(
    {
      text: { type: 'string' },
      absent: { type: 'string' },
      nullable: { type: ['string', 'null'] },
      counts: { type: 'object', additionalProperties: { type: 'integer' } },
      extra: { type: 'object' },
      pair: { type: 'array', prefixItems: [{ type: 'string' }, { type: 'boolean' }], items: false, minItems: 2 },
      either: { anyOf: [{ type: 'string' }, { type: 'object' }] },
      shapes: { type: 'array', items: { anyOf: [shape('disc'), shape('box')] } },
    },
    ['text'],
  ),
};
const value = {
  text: 'a "line"\né😀',
  nullable: null,
  counts: Object.fromEntries([
    ['__proto__', 1250],
    ['id', 9007199254740993n],
  ]),
  extra: { deep: [-1.5e-7, 'x\\😀'] },
  pair: ['a', true],
  either: { b: 'c' },
  shapes: [{ kind: 'box' }, { kind: 'disc', discSize: 2 }],
};

for (const api of Object.keys(WIRES)) {
  test(`${api}: a value grows in the original tool's shape`, () => {
    const set = toolset([rewritten], { ...STRICT, api: 'chat' });
    const { name, arguments: text } = set.write({ name: 'notes.save', value });
    const { stream, steps } = follow(set, text, { api, name });
    for (const [at, step] of steps.entries()) {
      assert.deepEqual([step.name, step.id, step.failure], ['notes.save', 'c1', undefined]);
      assert.ok(begins(step.value, steps[at + 1]?.value ?? value), text.slice(0, at + 1));
    }
    assert.deepEqual(steps.at(-2).value, value);
    stream.push(WIRES[api].end(text));
    assert.deepEqual(stream.partial()[0].value, value);
    assert.deepEqual(set.read(stream.end()[0]).value, value);
  });
}

test('a new instance of the module, or a call of end, loses nothing', () => {
  const set = toolset([rewritten], { ...STRICT, api: 'chat' });
  const { name, arguments: text } = set.write({ name: 'notes.save', value });
  const disturb = (at, stream) => {
    if (at % 37 === 0) setCacheLimit(32 << 20);
    if (at % 11 === 0) assert.ok(text.startsWith(stream.end()[0].arguments));
  };
  assert.deepEqual(follow(set, text, { name, after: disturb }).steps, follow(set, text, { name }).steps);
});

test('a union is shown from when its branch is known', () => {
  const set = setOf(object({ shape: { anyOf: [shape('disc'), shape('box')] } }, ['shape']), STRICT);
  assert.deepEqual(after(set, '{"shape":{"kind":"bo').value, {});
  assert.deepEqual(after(set, '{"shape":{"kind":"box"').value, { shape: { kind: 'box' } });
});

const demanding = object(
  {
    mode: { enum: ['read', 'write'] },
    code: { type: 'string', maxLength: 3, pattern: '^[a-z]+$' },
    weeks: { $ref: '#/$defs/weeks' },
    ids: { type: 'array', items: { type: 'integer' }, maxItems: 2, uniqueItems: true },
    place: object({ shelf: { type: 'integer' } }, ['shelf']),
    shape: { oneOf: [shape('disc'), shape('box')] },
  },
  [],
);
demanding.$defs = { weeks: { type: 'integer', minimum: 10 } };

for (const [text, reason, pointer] of [
  ['{"mode":"wre', 'invalid', '/mode'],
  ['{"mode":"rea"', 'invalid', '/mode'],
  ['{"code":"abcd', 'invalid', '/code'],
  ['{"code":"a1"', 'invalid', '/code'],
  ['{"weeks":1,', 'invalid', '/weeks'],
  ['{"weeks":"', 'invalid', '/weeks'],
  ['{"ids":[1,2,3,', 'invalid', '/ids/2'],
  ['{"ids":[1,1]}', 'invalid', '/ids'],
  ['{"place":{}', 'invalid', '/place'],
  ['{"shape":{"kind":"box","discSize"', 'invalid', '/shape/discSize'],
  ['{"other"', 'invalid', '/other'],
  ['[', 'invalid', ''],
  ['{"code":"a",}', 'syntax', ''],
  ['{} {', 'syntax', ''],
]) {
  test(`a call fails at the last character of ${text}`, () => {
    for (const set of [setOf(demanding), setOf(demanding, STRICT)]) {
      const { steps } = follow(set, text);
      assert.equal(
        steps.findIndex((step) => step.failure),
        text.length - 1,
      );
      const { failure } = steps.at(-1);
      assert.deepEqual([failure.reason, failure.errors[0].pointer], [reason, pointer]);
      assert.match(failure.retry, /Call it again/);
    }
  });
}

test('an unknown tool fails when its arguments begin, as its name may come in pieces', () => {
  const stream = toolset([{ name: 'find', parameters: object({}) }]).stream('chat');
  stream.push(chunk({ id: 'c1', function: { name: 'fi' } }));
  assert.equal(stream.partial()[0].failure, undefined);
  stream.push(chunk({ function: { name: 'nd', arguments: '{' } }));
  stream.push(chunk({ id: 'c2', function: { name: 'lose', arguments: '{' } }, 1));
  const seen = stream.partial().map(({ name, failure }) => `${name} ${failure?.reason}`);
  assert.deepEqual(seen, ['find undefined', 'lose unknown-tool']);
});

test('what cannot be followed ends as read has it', () => {
  const set = setOf(rewritten.parameters, STRICT);
  assert.deepEqual(after(set, '{"text":"a","text":"b"}').value, { text: 'b' });
  assert.deepEqual(after(set, '{"counts":[{"value":1,"key":"a"}],"text":""}').value, { counts: { a: 1 }, text: '' });
  assert.equal(after(set, '{"text":1,"text":"b"}').failure, undefined);
});

test('parallel calls grow side by side, and a call that starts over keeps its value', () => {
  const stream = setOf({ type: 'object' }).stream('chat');
  const values = (...events) => {
    for (const event of events) stream.push(event);
    return stream.partial().map((call) => call.value?.a);
  };
  const start = (index) => chunk({ id: `c${index}`, function: { name: 'f', arguments: '{"a":"' } }, index);
  const piece = (index, text) => chunk({ function: { arguments: text } }, index);
  assert.deepEqual(values(start(0), start(1)), ['', '']);
  for (const letter of 'abc') {
    values(piece(0, letter));
    values(piece(0, letter));
    values(piece(1, letter));
  }
  assert.deepEqual(values(start(1), piece(1, 'a')), ['aabbcc', 'abc']);
  assert.deepEqual(values(piece(1, 'bcd"}')), ['aabbcc', 'abcd']);
  assert.deepEqual(
    stream.end().map((call) => call.arguments),
    ['{"a":"aabbcc', '{"a":"abcd"}'],
  );
});

test('an event that Responses sends again is not shown twice', () => {
  const { stream } = follow(setOf({ type: 'object' }), '{"a":"bcd', { api: 'responses' });
  stream.push(WIRES.responses.piece('d', 8));
  assert.deepEqual([stream.partial()[0].value, stream.end()[0].arguments], [{ a: 'bcd' }, '{"a":"bcd']);
});

test("Vertex's updates, a whole call of Gemini's and a custom tool's text", () => {
  const stream = setOf({ type: 'object' }).stream('generate-content');
  const shown = (functionCall) => {
    stream.push({ candidates: [{ content: { parts: [{ functionCall }] } }] });
    return structuredClone(stream.partial().at(-1).value);
  };
  const update = (jsonPath, more) => shown({ partialArgs: [{ jsonPath, ...more }], willContinue: true });
  assert.equal(shown({ name: 'f', willContinue: true }), undefined);
  assert.deepEqual(update('$.a[0].b', { stringValue: 'x', willContinue: true }), { a: [{ b: 'x' }] });
  assert.deepEqual(update('$.a[0].b', { stringValue: 'y' }), { a: [{ b: 'xy' }] });
  assert.deepEqual(update('$.c', { numberValue: 2 }), { a: [{ b: 'xy' }], c: 2 });
  assert.deepEqual(update('$.a[1]', { boolValue: true }), { a: [{ b: 'xy' }], c: 2 });
  assert.deepEqual(shown({}), { a: [{ b: 'xy' }, true], c: 2 });
  assert.deepEqual(shown({ name: 'f', args: { d: 1 } }), { d: 1 });

  const custom = toolset([{ type: 'custom', name: 'sql' }]).stream('chat');
  custom.push(chunk({ id: 'c1', custom: { name: 'sql', input: 'SELECT "' } }));
  assert.equal(custom.partial()[0].value, 'SELECT "');
});

test("a library's parser is not overruled", () => {
  const failureOf = (weeks, text) => after(setOf(z.object({ weeks })), text).failure?.reason;
  assert.equal(failureOf(z.number().optional(), '{"weeks":"'), 'invalid');
  assert.equal(failureOf(z.coerce.number(), '{"weeks":"2",'), undefined);
  assert.equal(failureOf(z.coerce.number(), '{"weeks":"2"}'), undefined);
  assert.equal(failureOf(z.coerce.number(), '{"weeks":"two"}'), 'invalid');
  assert.equal(
    failureOf(
      z.number().refine((weeks) => weeks < 4),
      '{"weeks":5}',
    ),
    'invalid',
  );
});

test('raw bytes give the same values, and the reply has all the text', () => {
  const stream = setOf({ type: 'object' }).stream('chat');
  const events = [WIRES.chat.start('f'), ...['{"a":"', 'b', 'c', 'd'].map(WIRES.chat.piece)];
  const shown = events.map((event) => {
    stream.push(new TextEncoder().encode(`data: ${JSON.stringify(event)}\n\n`));
    return stream.partial()[0].value?.a;
  });
  assert.deepEqual(shown, [undefined, '', 'b', 'bc', 'bcd']);
  assert.equal(stream.reply().calls[0].arguments, '{"a":"bcd');
});

test('read does not take a partial call', () => {
  const set = setOf({ type: 'object' });
  assert.throws(() => set.read(after(set, '{"a":1,')), { name: 'TypeError', message: /partial/ });
});

test('a key that comes twice is not followed, however many keys its object has', () => {
  const set = setOf({ type: 'object' });
  const members = Array.from({ length: 40 }, (_, i) => `"k${i}":{"k${i}":${i}}`).join(',');
  const whole = JSON.parse(`{${members}}`);
  assert.deepEqual(after(set, `{"a":{${members}},"b":{${members}},`).value, { a: whole, b: whole });
  for (const key of ['k0', 'k15', 'k16', 'k39']) assert.deepEqual(after(set, `{${members},"${key}":0,`).value, whole);
});

test('a string reads the same wherever its text is cut', () => {
  const set = setOf(object({ free: { type: 'string' }, short: { type: 'string', maxLength: 12 } }));
  const content = String.raw`a\\n\n\/\"\\\\\u00e9é😀\ud83d\ude00\t z\\`;
  const texts = [`{"free":"${content}"}`, `{"short":"${content}"}`, '{"free":"one \\x two"}', '{"free":"one \n two"}'];
  const outcome = (pieces) => {
    const stream = set.stream('chat');
    stream.push(WIRES.chat.start('f'));
    for (const piece of pieces) {
      stream.push(WIRES.chat.piece(piece, 0));
      stream.partial();
    }
    const [{ value, failure }] = stream.partial();
    return failure?.reason ?? value;
  };
  const expected = [JSON.parse(texts[0]), 'invalid', 'syntax', 'syntax'];
  for (const [at, text] of texts.entries()) {
    for (let first = 1; first < text.length; first++) {
      for (let second = first + 1; second < text.length; second++)
        assert.deepEqual(outcome([text.slice(0, first), text.slice(first, second), text.slice(second)]), expected[at]);
    }
  }
});
