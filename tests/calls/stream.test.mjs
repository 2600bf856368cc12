import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { toolset } from 'toolvet/calls';

const name = 'find';
const set = toolset([{ name, parameters: { type: 'object', properties: { isbn: { type: 'string' } } } }]);

function join(api, events) {
  const stream = set.stream(api);
  for (const event of events) stream.push(event);
  return stream.end();
}

const chatDelta = (piece) => ({ choices: [{ index: 0, delta: { tool_calls: [piece] } }] });
const geminiPart = (part) => ({ candidates: [{ content: { parts: [part] } }] });

/** The events with which each API starts a call, adds to it and stops it, and ends or cuts off the response. */
const APIS = {
  chat: {
    start: (index, id) => chatDelta({ index, id, type: 'function', function: { name, arguments: '' } }),
    add: (index, text) => chatDelta({ index, function: { arguments: text } }),
    stop: () => ({ choices: [] }),
    end: { choices: [{ index: 0, delta: {}, finish_reason: 'tool_calls' }] },
    limit: { choices: [{ index: 0, delta: {}, finish_reason: 'length' }] },
  },
  responses: {
    start: (index, id) => ({
      type: 'response.output_item.added',
      output_index: index,
      item: { type: 'function_call', call_id: id, name },
    }),
    add: (index, delta) => ({ type: 'response.function_call_arguments.delta', output_index: index, delta }),
    stop: (index, status) => ({
      type: 'response.output_item.done',
      output_index: index,
      item: { type: 'function_call', name, status },
    }),
    end: { type: 'response.completed' },
    limit: { type: 'response.incomplete' },
  },
  messages: {
    start: (index, id) => ({
      type: 'content_block_start',
      index,
      content_block: { type: 'tool_use', id, name, input: {} },
    }),
    add: (index, text) => ({
      type: 'content_block_delta',
      index,
      delta: { type: 'input_json_delta', partial_json: text },
    }),
    stop: (index) => ({ type: 'content_block_stop', index }),
    end: { type: 'message_delta', delta: { stop_reason: 'tool_use' } },
    limit: { type: 'message_delta', delta: { stop_reason: 'max_tokens' } },
  },
  converse: {
    start: (index, id) => ({
      contentBlockStart: { contentBlockIndex: index, start: { toolUse: { toolUseId: id, name } } },
    }),
    add: (index, input) => ({ contentBlockDelta: { contentBlockIndex: index, delta: { toolUse: { input } } } }),
    stop: (index) => ({ contentBlockStop: { contentBlockIndex: index } }),
    end: { messageStop: { stopReason: 'tool_use' } },
    limit: { messageStop: { stopReason: 'max_tokens' } },
  },
};

/** For each call's id, its value or why it has none. */
function outcomes(api, events) {
  const outcome = ({ ok, value, reason }) => (ok ? value : reason);
  return Object.fromEntries(join(api, events).map((call) => [call.id, outcome(set.read(call))]));
}

for (const [api, { start, add, stop, end, limit }] of Object.entries(APIS)) {
  describe(api, () => {
    test('interleaved calls are kept apart', () => {
      const pieces = [add(1, '{"isbn":'), add(0, '{"isbn":"📚'), add(1, '"2"}'), add(0, '"}')];
      const events = [start(0, 'a'), start(1, 'b'), ...pieces, stop(0), stop(1), end];
      assert.deepEqual(outcomes(api, events), { a: { isbn: '📚' }, b: { isbn: '2' } });
    });

    test('a finished call without arguments is whole', () => {
      assert.deepEqual(outcomes(api, [start(0, 'a'), stop(0), end]), { a: {} });
    });

    test('the token limit or a dropped connection cuts off only the last call', () => {
      const whole = [start(0, 'a'), add(0, '{"isbn":"1"}'), stop(0), start(1, 'b')];
      for (const text of ['', '{"isbn":"2'])
        for (const ending of [[], [stop(1, 'incomplete'), limit]])
          assert.deepEqual(outcomes(api, [...whole, add(1, text), ...ending]), { a: { isbn: '1' }, b: 'truncated' });
    });
  });
}

test('Chat deltas without an index are joined by id', () => {
  const piece = (id, text) => chatDelta({ id, function: { name, arguments: text } });
  const events = [piece('a', '{"isbn":'), piece('b', '{}'), piece('a', '"1"}'), APIS.chat.end];
  assert.deepEqual(outcomes('chat', events), { a: { isbn: '1' }, b: {} });
});

test('a Responses call keeps its namespace', () => {
  const item = { type: 'function_call', call_id: 'a', namespace: 'books', name, arguments: '{}' };
  assert.equal(join('responses', [{ type: 'response.output_item.done', output_index: 0, item }])[0].namespace, 'books');
});

describe('generate-content', () => {
  test('whole calls keep their signature', () => {
    const events = [
      { functionCall: { name, args: { isbn: '1' } }, thoughtSignature: 'c2ln' },
      { functionCall: { name } },
    ];
    assert.deepEqual(join('generate-content', events.map(geminiPart)), [
      { name, arguments: { isbn: '1' }, signature: 'c2ln' },
      { name, arguments: {} },
    ]);
  });

  test('partial arguments are joined, or are truncated if they stop', () => {
    const partial = (stringValue, willContinue) => ({
      partialArgs: [{ jsonPath: '$.isbn', stringValue, willContinue }],
      willContinue: true,
    });
    const pieces = [{ id: 'a', name, willContinue: true }, partial('1', true), partial('2'), {}];
    const events = pieces.map((functionCall) => geminiPart({ functionCall }));
    assert.deepEqual(outcomes('generate-content', events), { a: { isbn: '12' } });
    for (const length of [1, 2, 3])
      assert.deepEqual(outcomes('generate-content', events.slice(0, length)), { a: 'truncated' });
  });
});

test("a stream is in the target's API by default, and one that cannot work is refused at once", () => {
  const stream = toolset(set.tools, { provider: 'anthropic' }).stream();
  stream.push(APIS.messages.start(0, 'a'));
  assert.equal(stream.end()[0].id, 'a');
  assert.throws(() => set.stream(), { name: 'TypeError', message: /name one/ });
  assert.throws(() => set.stream('mcp'), { name: 'TypeError', message: /has no stream/ });
});
