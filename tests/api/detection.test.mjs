// What an input is taken for. A format that only resembles a provider's is named, and never edited.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, convert, fix, openCalls } from 'toolvet';

const hi = { role: 'user', content: 'hi' };
const schema = { type: 'object', properties: {} };
const rulesOf = ({ findings }) => findings.map(({ rule, severity }) => `${severity} ${rule}`);

const chat = [
  hi,
  { role: 'assistant', tool_calls: [{ id: 'c1', type: 'function', function: { name: 'f', arguments: '{}' } }] },
  { role: 'tool', tool_call_id: 'c1', content: 'ok' },
];
const claude = [
  hi,
  { role: 'assistant', content: [{ type: 'tool_use', id: 'c1', name: 'f', input: {} }] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c1', content: 'ok' }] },
];
const modelMessages = [
  hi,
  { role: 'assistant', content: [{ type: 'tool-call', toolCallId: 'c1', toolName: 'f', input: {} }] },
  {
    role: 'tool',
    content: [{ type: 'tool-result', toolCallId: 'c1', toolName: 'f', output: { type: 'text', value: 'ok' } }],
  },
];
const uiMessages = [
  { id: '1', role: 'user', parts: [{ type: 'text', text: 'hi' }] },
  { id: '2', role: 'assistant', parts: [{ type: 'text', text: 'Hello.' }] },
];
const camelCase = [
  hi,
  { role: 'assistant', toolCalls: [{ id: 'abcdefghi', function: { name: 'f', arguments: '{}' } }] },
  { role: 'tool', toolCallId: 'abcdefghi', content: 'ok' },
];
const gemini = [{ role: 'user', parts: [{ text: 'hi' }] }];

const LOOKALIKES = [
  [/version 4 of the AI SDK/, [hi, { role: 'assistant', content: [{ type: 'tool-call', toolName: 'f', args: {} }] }]],
  [/AI SDK's model messages/, { model: 'openai/gpt-5', system: 'Be brief.', messages: modelMessages }],
  [/version 4 of the AI SDK/, [{ ...uiMessages[1], toolInvocations: [{ state: 'call' }] }]],
  [/AI SDK's UI messages/, { model: 'gpt-5', messages: uiMessages }],
  [/AI SDK call/, { model: 'openai/gpt-5', messages: [hi], tools: { f: { inputSchema: schema } } }],
  [/AI SDK call/, { model: { modelId: 'gpt-5', specificationVersion: 'v3' }, prompt: 'hi' }],
  [/AI SDK call/, { prompt: modelMessages, tools: [{ type: 'function', name: 'f', inputSchema: schema }] }],
  [/LangChain/, [{ lc: 1, type: 'constructor', id: ['langchain_core', 'messages', 'AIMessage'], kwargs: {} }]],
  [/LangChain/, [{ type: 'human', data: { content: 'hi' } }, ['ai', 'Hello.']]],
  [/LangChain/, { model: 'gpt-5', messages: [{ type: 'ai', content: 'Hello.' }] }],
  [/LangChain/, [hi, { role: 'assistant', content: '', tool_calls: [{ id: 'c1', name: 'f', args: {} }] }]],
  [/OpenTelemetry/, [{ role: 'user', parts: [{ type: 'text', content: 'hi' }] }]],
  [/OpenTelemetry/, [{ role: 'tool', parts: [{ type: 'tool_call_response', id: 'c1', response: 'ok' }] }]],
  [/Langfuse/, { type: 'GENERATION', model: 'gpt-5', input: chat }],
  [/trace/, { model: 'gpt-5', input: chat, output: 'Done.' }],
  [/response/, { object: 'response', model: 'gpt-5', tools: [], output: [] }],
  [/Mistral/, camelCase],
  [/Mistral/, { model: 'mistral-large-latest', messages: [hi], toolChoice: 'any', maxTokens: 10 }],
  [/Gen AI SDK/, { model: 'gemini-2.5-flash', contents: gemini, config: { tools: [{ googleSearch: {} }] } }],
  [/Gen AI SDK/, { model: 'gemini-2.5-flash', contents: 'hi' }],
  [
    /Agents SDK/,
    [
      { role: 'user', content: [{ type: 'input_text', text: 'hi' }] },
      { type: 'function_call', callId: 'c1', name: 'f', arguments: '{}' },
    ],
  ],
  [
    /Genkit/,
    [
      { role: 'user', content: [{ text: 'hi' }] },
      { role: 'model', content: [{ toolRequest: { name: 'f', ref: 'c1' } }] },
    ],
  ],
  [/framework/, [{ kind: 'request', parts: [{ part_kind: 'user-prompt', content: 'hi' }] }]],
  [/framework/, [{ role: 'agent', messageId: 'm1', parts: [{ kind: 'text', text: 'hi' }] }]],
  [/Cohere/, { message: 'hi', chat_history: [], tools: [] }],
];
const TARGETS = [
  {},
  { provider: 'openai' },
  { provider: 'openai', api: 'responses' },
  { provider: 'anthropic' },
  { provider: 'gemini' },
  { provider: 'bedrock' },
  { provider: 'mistral', api: 'chat' },
];

test('a lookalike is named and left as it is, whatever the target', () => {
  for (const [name, input] of LOOKALIKES) {
    for (const target of TARGETS) {
      const { output, report } = fix(input, { ...target, unsafe: true });
      const about = JSON.stringify([target, input]);
      assert.deepEqual(rulesOf(report), ['error unrecognized-input'], about);
      assert.match(report.findings[0].message, name, about);
      assert.deepEqual(output, input, about);
    }
    assert.throws(() => openCalls(input), name);
  }
});

test('a request is still read when it has a field that a lookalike also has', () => {
  const bodies = [
    { model: 'gpt-4.1', messages: chat, keep_alive: '5m' },
    { model: 'gpt-4.1', messages: [hi], max_tokens: 10, options: { num_ctx: 8192 } },
    { model: 'gpt-4.1', messages: [hi], max_tokens: 10, topP: 1 },
    { model: 'gpt-4.1', messages: [{ ...hi, id: '1', messageId: 'm1', items: [] }] },
  ];
  for (const body of bodies) assert.deepEqual([check(body).api, check(body).ok], ['chat', true], JSON.stringify(body));
});

test('a Claude body for Bedrock or Vertex is read as Messages', () => {
  for (const provider of ['bedrock', 'vertex']) {
    const body = { anthropic_version: `${provider}-2023-05-31`, max_tokens: 10, messages: [hi] };
    const { output, report } = fix(body, { provider, unsafe: true });
    assert.deepEqual([output, report.api, report.findings], [body, 'messages', []]);
  }
});

test("a Chat body for another model on those hosts is not taken for Claude's", () => {
  const tools = [{ type: 'function', function: { name: 'f', parameters: schema } }];
  for (const [provider, model] of [
    ['vertex', 'gemini-2.5-flash'],
    ['bedrock', 'openai.gpt-oss-120b-1:0'],
  ]) {
    const body = { model, max_tokens: 10, messages: [hi], tools };
    const { output, report } = fix(body, { provider });
    assert.deepEqual([output, report.api, report.ok], [body, 'chat', true], provider);
  }
});

test('a body in the shape of another API is an error, and gets no safe repair as the named one', () => {
  const system = { role: 'system', content: 'Be brief.' };
  const tools = [{ type: 'function', function: { name: 'f', parameters: schema } }];
  const mismatches = [
    [{ anthropic_version: 'bedrock-2023-05-31', messages: [hi] }, 'bedrock', 'converse'],
    [{ max_tokens: 10, messages: [hi] }, 'bedrock', 'converse'],
    [{ messages: [system, ...chat], tools, tool_choice: 'auto' }, 'anthropic', undefined],
    [{ model: 'gpt-5', input: chat, tools }, 'openai', undefined],
    [{ messages: gemini }, 'openai', 'chat'],
    [{ messages: [hi], tools }, 'openai', 'responses'],
  ];
  for (const [body, provider, api] of mismatches) {
    const { output, report } = fix(body, { provider, api });
    assert.deepEqual([output, report.ok], [body, false], JSON.stringify(body));
  }
});

test('a history in the shape of another API is an error when the API is named', () => {
  assert.deepEqual(rulesOf(check(claude, { provider: 'openai', api: 'chat' })), ['error foreign-api']);
  assert.deepEqual(rulesOf(check(chat, { api: 'messages' })), ['error foreign-api']);
  assert.deepEqual(rulesOf(check([hi], { api: 'generate-content' })), ['error foreign-api']);
  assert.deepEqual(rulesOf(check(claude, { provider: 'openai' })), ['warning foreign-api']);
  for (const api of ['chat', 'responses', 'messages']) assert.deepEqual(rulesOf(check([hi], { api })), []);
  const onlyNewParts = [{ role: 'user', content: [{ hologram: {} }] }];
  assert.deepEqual(rulesOf(check(onlyNewParts, { provider: 'bedrock', api: 'converse' })), []);
});

test('a list of only built-in tools is a list of tools', () => {
  const lists = [
    [{ provider: 'openai' }, [{ type: 'shell' }, { type: 'apply_patch' }]],
    [{ provider: 'openai' }, [{ type: 'mcp', server_label: 'tides', server_url: 'https://tides.example/mcp' }]],
    [{ provider: 'anthropic' }, [{ type: 'mcp_toolset', mcp_server_name: 'tides' }]],
    [{ provider: 'anthropic' }, [{ type: 'memory_20250818', name: 'memory' }, { type: 'browser_toolset_20260801' }]],
    [{ provider: 'mistral' }, [{ type: 'web_search' }, { type: 'connector', connector_id: 'c1' }]],
    [{ provider: 'gemini' }, [{ mcp_servers: [{ name: 'tides' }] }, { google_search: {} }]],
  ];
  for (const [target, tools] of lists) {
    const report = check(tools, target);
    assert.deepEqual([report.kind, report.findings, report.unchecked], ['tools', [], []], JSON.stringify(tools));
    assert.deepEqual(convert(tools, target).tools, tools);
  }
  assert.equal(check({ name: 'tides', type: 'mcp', version: '1.0.0' }).kind, 'unknown');
  assert.equal(check({ mcpServers: { tides: { command: 'node' } } }).kind, 'unknown');
});

test('the tools of a request are converted, whichever API it was written for', () => {
  const tool = { name: 'f', description: 'Finds.' };
  const bodies = [
    { messages: [], toolConfig: { tools: [{ toolSpec: { ...tool, inputSchema: { json: schema } } }] } },
    { model: 'gpt-5', input: 'hi', tools: [{ type: 'function', ...tool, parameters: schema }] },
  ];
  for (const body of bodies) {
    const { tools } = convert(body, { provider: 'anthropic', api: 'messages' });
    assert.deepEqual(tools, [{ ...tool, input_schema: schema }]);
    assert.equal(convert(body, { provider: 'gemini' }).tools[0].functionDeclarations[0].name, 'f');
  }
});
