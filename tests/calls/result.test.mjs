import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toolset } from 'toolvet/calls';

const tools = [{ name: 'find', parameters: { type: 'object', properties: {} } }];
const call = { id: 'call_1', name: 'find', arguments: '{}' };
const output = { shelf: 4 };
const text = '{"shelf":4}';

const RESULTS = [
  [
    { provider: 'openai', api: 'chat' },
    { role: 'tool', tool_call_id: 'call_1', content: text },
  ],
  [
    { provider: 'meta', api: 'responses' },
    { type: 'function_call_output', call_id: 'call_1', output: text },
  ],
  [{ provider: 'anthropic' }, { type: 'tool_result', tool_use_id: 'call_1', content: text }],
  [{ provider: 'gemini' }, { functionResponse: { id: 'call_1', name: 'find', response: { output } } }],
  [{ provider: 'bedrock' }, { toolResult: { toolUseId: 'call_1', content: [{ text }] } }],
  [{ provider: 'mcp' }, { content: [{ type: 'text', text }], structuredContent: output }],
  [{ provider: 'reygrid' }, { toolCallId: 'call_1', output: text }],
];

for (const [target, expected] of RESULTS) {
  test(`the result for ${target.provider}`, () => {
    const set = toolset(tools, target);
    assert.deepEqual(set.result(call, output), expected);
    const failure = set.read({ ...call, arguments: '[1]' });
    assert.deepEqual(set.result(call, failure), set.result(call, failure.retry, { error: true }));
  });
}

test('an error is marked where the API can say so', () => {
  const failed = (provider) => toolset(tools, { provider }).result(call, new Error('No such book'));
  assert.deepEqual(failed('anthropic'), {
    type: 'tool_result',
    tool_use_id: 'call_1',
    content: 'Error: No such book',
    is_error: true,
  });
  assert.deepEqual(failed('gemini').functionResponse.response, { error: 'Error: No such book' });
  assert.equal(failed('bedrock').toolResult.status, 'error');
  assert.equal(failed('mcp').isError, true);
});

test('text stays text, and an output that only resembles a failure stays an output', () => {
  const set = toolset(tools, { provider: 'anthropic' });
  assert.equal(set.result(call, 'Shelf "4"').content, 'Shelf "4"');
  const lookalike = { retry: true, reason: 'busy', errors: [] };
  assert.deepEqual(set.result(call, lookalike), {
    type: 'tool_result',
    tool_use_id: 'call_1',
    content: JSON.stringify(lookalike),
  });
});

test('a Responses call is answered by its call_id, and in its own kind', () => {
  const set = toolset([...tools, { type: 'custom', name: 'sql' }], { provider: 'openai', api: 'responses' });
  const item = (type, more) => ({ type, id: 'item_1', call_id: 'call_1', ...more });
  assert.equal(set.result(item('function_call', { name: 'find', arguments: '{}' }), '').call_id, 'call_1');
  assert.equal(set.result(item('custom_tool_call', { name: 'sql', input: '' }), '').type, 'custom_tool_call_output');
  const found = set.result(item('tool_search_call', { execution: 'client', arguments: {} }), [set.tools[0]]);
  assert.deepEqual([found.type, found.call_id, found.tools], ['tool_search_output', 'call_1', [set.tools[0]]]);
});

test('tools in no shape need to be told the API', () => {
  assert.throws(() => toolset(tools).result(call, output), { name: 'TypeError', message: /`api`/ });
  assert.equal(toolset(tools).result(call, output, { api: 'messages' }).type, 'tool_result');
});
