import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check } from 'toolvet';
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

test('a call without an id cannot be answered', () => {
  assert.throws(() => toolset(tools, { provider: 'anthropic' }).result({ name: 'find' }, 'Done.'), /no id/);
});

const BASE64 = 'iVBORw0KGgoAAAANSUhEUg==';
const words = { type: 'text', text: 'Torn.' };
const image = { type: 'image', mimeType: 'image/png', data: BASE64 };
const blob = (mimeType, data) => ({ type: 'resource', resource: { uri: 'file:///shelf/list', mimeType, blob: data } });
const chat = toolset(tools, { provider: 'openai', api: 'chat' });
const claude = toolset(tools, { provider: 'anthropic' });

test('where an API has no error flag, words say that the tool failed', () => {
  const failed = (target) => toolset(tools, target).result(call, { rows: 0 }, { error: true });
  const said = 'The tool call failed.\n{"rows":0}';
  assert.equal(failed({ provider: 'openai', api: 'chat' }).content, said);
  assert.equal(failed({ provider: 'openai', api: 'responses' }).output, said);
  assert.equal(failed({ provider: 'reygrid' }).output, said);
  assert.deepEqual(claude.result({ ...call, toolset_name: 'browser' }, { content: [words, image], isError: true }), {
    type: 'tool_result',
    tool_use_id: 'call_1',
    toolset_name: 'browser',
    content: [
      { type: 'text', text: 'The tool call failed.\nTorn.' },
      { type: 'image', source: { type: 'base64', media_type: 'image/png', data: BASE64 } },
    ],
  });
});

test("nothing that an MCP server's result says is lost, or said twice", () => {
  const said = (result) => chat.result(call, result).content;
  const saying = (text, structuredContent) => ({ content: [{ type: 'text', text }], structuredContent });
  assert.equal(said(saying('[ok] done', { a: 1 })), '[ok] done\n{"a":1}');
  assert.equal(said(saying('{ "a": 1 }', { a: 1 })), '{ "a": 1 }');
  assert.equal(said(saying('Done.', { result: 'Done.' })), 'Done.');
  assert.equal(said({ content: [], structuredContent: { a: 1 } }), '{"a":1}');
  assert.equal(said({ content: [blob('text/plain', btoa('Emma'))] }), '[File list]\nEmma');
  assert.equal(said({ content: [], total: 0 }), '{"content":[],"total":0}');
  const open = claude.result(call, { isError: true, content: [words], toolResult: 1 });
  assert.deepEqual([open.is_error, open.content], [true, 'Torn.\n{"toolResult":1}']);
  const mcp = toolset(tools, { provider: 'mcp' });
  assert.deepEqual(mcp.result(call, { content: [image] }, { error: true }), { content: [image], isError: true });
});

test('media that a result has no place for follows the results, inside a fence', () => {
  assert.throws(() => chat.result(call, { content: [image] }), /`results`/);
  const outcomes = [
    { call, output: { content: [words, image] } },
    { call: { ...call, id: 'call_2' }, output: 'Found.' },
  ];
  const [first, second, { role, content }] = chat.results(outcomes);
  assert.match(first.content, /^Torn\.\n.*attachments follow/);
  assert.deepEqual([second.content, role], ['Found.', 'user']);
  assert.match(content[0].text, /Output of the tool "find", call "call_1"/);
  assert.deepEqual(content[1], { type: 'image_url', image_url: { url: `data:image/png;base64,${BASE64}` } });
  assert.match(content[2].text, /End of tool output/);
});

const OUTPUTS = {
  text: 'Found.',
  nothing: undefined,
  'an empty result': { content: [] },
  'an error': new Error(''),
  'a schema': { $ref: '#/Book', __type: 'Book' },
  'a resource and a link': {
    content: [
      { type: 'resource', resource: { uri: 'file:///a', text: 'Emma' } },
      { type: 'resource_link', uri: 'file:///b', name: 'b', icons: [{ src: 'data:image/png;base64,AA==' }] },
    ],
  },
};
const MEDIA = {
  'an image': { content: [{ type: 'text', text: '' }, image] },
  'an image in an error': { content: [words, image], isError: true },
  'an image that is repeated as structured content': { content: [image], structuredContent: { content: [image] } },
  'an image inside other data': { page: 3, scan: image },
  'a data URL': `data:image/png;base64,${BASE64}`,
  'a PDF': { content: [blob('application/pdf', BASE64)] },
  'a sound': { content: [{ type: 'audio', mimeType: 'audio/wav', data: BASE64 }] },
  "Anthropic's blocks": [words, { type: 'image', source: { type: 'base64', media_type: 'image/png', data: BASE64 } }],
  "Chat's part": [{ type: 'image_url', image_url: { url: `data:image/png;base64,${BASE64}` } }],
  "a Responses' part": [{ type: 'input_image', image_url: `data:image/png;base64,${BASE64}` }],
  "the AWS SDK's block": { image: { format: 'png', source: { bytes: Buffer.from(BASE64, 'base64') } } },
  "Gemini's part": { inlineData: { mimeType: 'image/png', data: BASE64 } },
  "Converse's blocks": [{ text: 'Torn.' }, { image: { format: 'png', source: { bytes: BASE64 } } }],
};

const id = 'abcdefghi';
const QUESTION = { role: 'user', content: 'Find Emma.' };
const OPENINGS = {
  chat: [
    QUESTION,
    { role: 'assistant', tool_calls: [{ id, type: 'function', function: { name: 'find', arguments: '{}' } }] },
  ],
  responses: [QUESTION, { type: 'function_call', call_id: id, name: 'find', arguments: '{}' }],
  messages: [QUESTION, { role: 'assistant', content: [{ type: 'tool_use', id, name: 'find', input: {} }] }],
  'generate-content': [
    { role: 'user', parts: [{ text: 'Find Emma.' }] },
    { role: 'model', parts: [{ functionCall: { id, name: 'find', args: {} }, thoughtSignature: 'c2ln' }] },
  ],
  converse: [
    { role: 'user', content: [{ text: 'Find Emma.' }] },
    { role: 'assistant', content: [{ toolUse: { toolUseId: id, name: 'find', input: {} } }] },
  ],
};
const TARGETS = [
  { provider: 'openai', api: 'chat' },
  { provider: 'mistral', api: 'chat' },
  { provider: 'openai', api: 'responses' },
  { provider: 'meta', api: 'responses' },
  { provider: 'anthropic', api: 'messages' },
  { provider: 'gemini', api: 'generate-content', model: 'gemini-2.5-flash' },
  { provider: 'gemini', api: 'generate-content', model: 'gemini-3-pro-preview' },
  { provider: 'bedrock', api: 'converse' },
  { provider: 'bedrock', api: 'converse', model: 'meta.llama4-scout-17b-instruct-v1:0' },
];

/** The keys under which `value` has the base64. */
function holdersIn(value) {
  const keys = [];
  JSON.stringify(value, (key, member) => {
    if (typeof member === 'string' && member.includes(BASE64)) keys.push(key);
    return member;
  });
  return keys;
}

for (const target of TARGETS) {
  test(`every kind of output passes check for ${Object.values(target).join(' ')}`, () => {
    const set = toolset(tools, target);
    for (const [kind, output] of Object.entries({ ...OUTPUTS, ...MEDIA })) {
      const answer = () => set.results([{ call: { id, name: 'find' }, output }]);
      if (kind === 'a sound' && target.api === 'messages') {
        assert.throws(answer, /cannot hold media of this kind.*describe it in words/);
        continue;
      }
      const { findings } = check([...OPENINGS[target.api], ...answer()], target);
      assert.deepEqual(
        findings.filter(({ severity }) => severity === 'error').map(({ message }) => `${kind}: ${message}`),
        [],
      );
      assert.match(holdersIn(answer()).join(), kind in MEDIA ? /^(\w*data|\w*url|bytes)$/ : /^$/, kind);
    }
  });
}

test('media is refused where an API has none', () => {
  assert.throws(() => toolset(tools, { provider: 'reygrid' }).results([{ call, output: image }]), /cannot hold/);
});

test('calls to the built-in tools of Responses are read and answered', () => {
  const target = { provider: 'openai', api: 'responses' };
  const types = ['shell', 'apply_patch', 'computer', 'local_shell'].map((type) => ({ type }));
  const server = { type: 'mcp', server_label: 'library', server_url: 'https://library.example/mcp' };
  const set = toolset([{ type: 'function', name: 'shell', parameters: { type: 'object' } }, ...types, server]);
  const item = (type, more) => ({ type, id: 'item_1', call_id: 'call_1', ...more });
  const shell = item('shell_call', { action: { commands: ['ls'] } });
  const approval = {
    type: 'mcp_approval_request',
    id: 'mcpr_1',
    server_label: 'library',
    name: 'shell',
    arguments: '{}',
  };
  assert.deepEqual(set.read(shell), { ok: true, name: 'shell', index: 1, value: shell.action });
  assert.deepEqual(set.read(approval).value, { server_label: 'library', name: 'shell', arguments: '{}' });
  assert.equal(toolset([{ ...tools[0], name: 'shell' }]).read(shell).reason, 'unknown-tool');

  const exit = (exit_code) => ({ type: 'exit', exit_code });
  const timeout = { stdout: '', stderr: '', outcome: { type: 'timeout' } };
  const patch = item('apply_patch_call', { operation: { type: 'delete_file', path: 'a' } });
  const click = item('computer_call', { action: { type: 'screenshot' } });
  const screenshot = { type: 'computer_screenshot', image_url: `data:image/png;base64,${BASE64}` };
  for (const [call, output, expected] of [
    [shell, 'a.txt', { output: [{ stdout: 'a.txt', stderr: '', outcome: exit(0) }] }],
    [shell, new Error('No'), { output: [{ stdout: '', stderr: 'Error: No', outcome: exit(1) }] }],
    [shell, [timeout], { output: [timeout] }],
    [{ ...shell, action: { max_output_length: 9 } }, timeout, { output: [timeout], max_output_length: 9 }],
    [item('local_shell_call', { action: {} }), 'a.txt', { output: 'a.txt' }],
    [patch, new Error('No'), { status: 'failed', output: 'Error: No' }],
    [click, image, { output: screenshot }],
    [click, screenshot, { output: screenshot }],
  ]) {
    const result = set.result(call, output, target);
    assert.deepEqual(result, { type: `${call.type}_output`, call_id: 'call_1', ...expected });
    assert.equal(check([QUESTION, call, result], target).ok, true);
  }
  assert.deepEqual(set.result(approval, true, target), {
    type: 'mcp_approval_response',
    approval_request_id: 'mcpr_1',
    approve: true,
  });
  assert.throws(() => set.result(approval, 'yes', target), /`true` or `false`/);
  assert.throws(() => set.result(click, 'Clicked.', target), /one screenshot/);
});

test("a member of one of Anthropic's toolsets is read", () => {
  const set = toolset([{ name: 'type', input_schema: { type: 'object' } }, { type: 'computer_toolset_20260801' }]);
  const reading = set.read({
    type: 'tool_use',
    id: 'a',
    toolset_name: 'computer',
    name: 'type',
    input: { text: 'Hi' },
  });
  assert.deepEqual(reading, { ok: true, name: 'type', namespace: 'computer', index: 1, value: { text: 'Hi' } });
});

test("media that a table refuses is not sent: it throws, or with `lossy` the result says that it's gone", () => {
  const rows = [{ rule: 'unsupported-media', severity: 'error', kinds: 'image' }];
  const call = { id: 'call_1', name: 'look', arguments: '{}' };
  const image = { type: 'image', mimeType: 'image/png', data: 'iVBORw0KGgo=' };
  const outcomes = [{ call, output: { content: [{ type: 'text', text: 'A cover.' }, image] } }];
  for (const api of ['chat', 'responses', 'messages']) {
    const answer = (options) =>
      JSON.stringify(toolset([{ name: 'look' }], { provider: 'llamacpp', api, ...options }).results(outcomes));
    const tables = [{ version: 1, provider: 'llamacpp', rows }];
    assert.match(answer(), /iVBOR/);
    assert.throws(() => answer({ tables }), /image input is not supported.*`lossyMedia`/);
    assert.equal(answer({ tables, lossyMedia: true }), answer({ tables, lossy: true }));
    assert.match(answer({ tables, lossy: true }), /A cover.*could not be passed on/);
    assert.doesNotMatch(answer({ tables, lossy: true }), /iVBOR/);
  }
});

test('`lossyMedia` never leaves out a tool', () => {
  const tables = [{ version: 1, provider: 'llamacpp', rows: [{ rule: 'too-many-tools', severity: 'error', max: 1 }] }];
  const tools = [{ name: 'look' }, { name: 'listen' }];
  assert.throws(() => toolset(tools, { provider: 'llamacpp', tables, lossyMedia: true }), /listen/);
});

test('blocks that a server repeats as its structured content are sent once', () => {
  const resource = { uri: 'file:///a.txt', mimeType: 'text/plain', blob: btoa('On shelf 4.') };
  const content = [{ type: 'resource', resource }];
  const set = toolset([{ name: 'look' }], { provider: 'openai', api: 'chat' });
  const result = set.result(
    { id: 'call_1', name: 'look', arguments: '{}' },
    { content, structuredContent: { content } },
  );
  assert.equal(result.content, '[File a.txt]\nOn shelf 4.');
});
