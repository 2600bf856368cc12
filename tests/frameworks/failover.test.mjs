// A chat that one provider's model began, sent on to another through the real SDK.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createOpenAI } from '@ai-sdk/openai';
import * as sdk6 from 'ai';
import * as sdk7 from 'ai-7';
import { check, convert, fix } from 'toolvet';
import { aiSdkTools } from 'toolvet/ai-sdk';
import { estimateTokens, trim } from 'toolvet/history';
import { z } from 'zod';
import { AI_SDK_MODELS, assertAccepted, PNG, rulesOf } from './messages.mjs';
import { script } from './script.mjs';

globalThis.AI_SDK_LOG_WARNINGS = false;

const SDKS = [sdk6, sdk7];
const text = (words) => ({ type: 'text', text: words });
const user = (...parts) => ({ id: 'u', role: 'user', parts });
const assistant = (...parts) => ({ id: 'a', role: 'assistant', parts });
const done = (more) => ({
  type: 'tool-f',
  toolCallId: 'c1',
  state: 'output-available',
  input: {},
  output: 'said',
  ...more,
});
const hi = user(text('Hi.'));

const gateway = (fetch) =>
  createOpenAI({ apiKey: 'test', fetch, baseURL: 'https://openrouter.ai/api/v1' }).chat('anthropic/claude-sonnet-4.5');
const MODELS = { ...AI_SDK_MODELS, openrouter: gateway };

/** The requests that reach the wire for a chat, repaired as UI messages and as model messages, in both versions. */
async function sentAfterFix(stored, provider) {
  const sent = [];
  for (const sdk of SDKS) {
    const { fetch, requests } = script();
    const model = MODELS[provider](fetch);
    const target = { provider, model: model.modelId };
    const early = await sdk.convertToModelMessages(fix(stored, target).output);
    const late = fix(await sdk.convertToModelMessages(stored), target).output;
    const tools = { f: { inputSchema: sdk.jsonSchema({ type: 'object', properties: {} }) } };
    for (const messages of [early, late])
      await sdk.generateText({ model, messages, tools, allowSystemInMessages: true });
    for (const request of requests) assertAccepted(request);
    sent.push(...requests.map(({ body }) => body.messages ?? body.contents));
  }
  return sent;
}

const labels = { genre: 'poetry' };
const tagging = (execute) => ({
  'books.tag': {
    inputSchema: z.object({ labels: z.record(z.string(), z.string()) }),
    needsApproval: () => true,
    execute,
  },
});

test('an approved call runs at any provider, whichever model made it', async () => {
  const sides = [['anthropic'], ['gemini'], ['openai', { strict: true }]];
  for (const sdk of SDKS) {
    for (const [[from, fromOptions], [to, toOptions]] of sides.flatMap((one) => sides.map((other) => [one, other]))) {
      const inputs = [];
      const own = tagging((input) => inputs.push(input));
      const example = { 'books.tag': { ...own['books.tag'], inputExamples: [{ input: { labels } }] } };
      const [{ inputExamples }] = Object.values(aiSdkTools(example, { provider: from, ...fromOptions }).tools);
      const generate = (model, options, messages) =>
        sdk.generateText({ model, messages, tools: aiSdkTools(own, { model, ...options }).tools });

      const messages = [{ role: 'user', content: 'Tag it.' }];
      const asking = await generate(MODELS[from](script(inputExamples[0].input).fetch), fromOptions, messages);
      const { approvalId } = asking.content.at(-1);
      const approval = { role: 'tool', content: [{ type: 'tool-approval-response', approvalId, approved: true }] };
      const { fetch, requests } = script();
      await generate(MODELS[to](fetch), toOptions, [...messages, ...asking.response.messages, approval]);
      assert.deepEqual(inputs, [{ labels }], `${from} to ${to}`);
      assertAccepted(requests[0]);
    }
  }
});

test("a new call in another target's shape is still refused", async () => {
  const { tools } = aiSdkTools(tagging(String), { provider: 'anthropic' });
  const input = { labels: [{ key: 'genre', value: 'poetry' }] };
  await assert.rejects(tools.books_tag.execute(input, { toolCallId: 'c1', messages: [] }), /labels/);
});

test("`rename` lets a call run that was stored under the tool's own name", async () => {
  const approved = { state: 'approval-responded', input: { labels }, approval: { id: 'p', approved: true } };
  for (const naming of [{ type: 'tool-books.tag' }, { type: 'dynamic-tool', toolName: 'books.tag' }]) {
    const stored = [hi, assistant({ ...naming, toolCallId: 'c1', ...approved })];
    for (const sdk of SDKS) {
      const inputs = [];
      const model = MODELS.gemini(script().fetch);
      const { tools, rename } = aiSdkTools(
        tagging((input) => inputs.push(input)),
        { model },
      );
      await sdk.generateText({ model, tools, messages: await sdk.convertToModelMessages(rename(stored)) });
      await sdk.generateText({ model, tools, messages: rename(await sdk.convertToModelMessages(stored)) });
      assert.deepEqual(inputs, [{ labels }, { labels }]);
    }
  }
});

test('`portableNames` gives a tool the same name everywhere', () => {
  const tools = ['a.b', 'a_b', '7days', 'x:y', 'long'.repeat(20), 'plain-one'].map((name) => ({ name }));
  const namesAt = (provider, options) => Object.keys(aiSdkTools(tools, { provider, ...options }).tools);
  for (const provider of ['openai', 'gemini', 'bedrock', 'meta', 'compatible'])
    assert.deepEqual(namesAt(provider), namesAt('anthropic'), provider);
  assert.equal(namesAt('gemini', { portableNames: false })[0], 'a.b');
  assert.equal(convert(tools[0], { provider: 'meta', portableNames: true }).changes[0].message, 'send it as "a_b"');
});

test('a past call gets a name that the provider takes', async () => {
  const stored = [hi, assistant(done({ type: 'tool-books.tag' })), hi];
  for (const [, turn] of await sentAfterFix(stored, 'openai'))
    assert.equal(turn.tool_calls[0].function.name, 'books_tag');
  for (const target of [{}, { provider: 'gemini' }]) assert.equal(fix(stored, target).output, stored);
});

test("another provider's search is kept as marked text, and goes back to its own as it is", async () => {
  const output = [
    { type: 'web_search_result', url: 'https://a.example/', title: 'Hours', pageAge: null, encryptedContent: 'x' },
  ];
  const search = done({
    type: 'tool-web_search',
    toolCallId: 'srvtoolu_1',
    providerExecuted: true,
    input: { query: 'q' },
    output,
  });
  const stored = [hi, assistant(search, text('From nine.')), hi];
  for (const provider of ['gemini', 'openrouter', 'openai']) {
    if (provider === 'openai') assert.equal(fix(stored, { provider }).changes[0].rule, 'unsendable-part');
    for (const turns of await sentAfterFix(stored, provider)) {
      assert.match(JSON.stringify(turns), /Output of the tool.*a\.example/);
      assert.doesNotMatch(JSON.stringify(turns), /functionCall|tool_calls|encrypted/);
    }
  }
  const foreign = [hi, assistant({ ...search, toolCallId: 'call_1' }), hi];
  await sentAfterFix(foreign, 'anthropic');
  const direct = [{}, { provider: 'anthropic' }, { provider: 'vercel', model: 'anthropic/claude-sonnet-4.5' }];
  for (const target of direct) assert.equal(fix(stored, target).output, stored);
});

test('a chat that opens with a call gets an opening turn for Gemini', async () => {
  const system = { id: 's', role: 'system', parts: [text('Be brief.')] };
  for (const start of [[], [system]])
    for (const turns of await sentAfterFix([...start, assistant(done()), hi], 'gemini'))
      assert.equal(turns[0].role, 'user');
});

const thought = { type: 'reasoning', text: 'So.' };
const EMPTY = [
  [hi, assistant(text('')), hi],
  [hi, assistant(text('Yes.')), user(text('')), hi],
  [hi, assistant(text('Yes.')), user(text(''), text('And?'))],
  [hi, assistant(done(), { type: 'step-start' }, text('')), hi],
  [hi, assistant({ ...thought, text: '' }), hi],
  [hi, assistant(thought), hi],
  [hi, assistant({ ...thought, providerMetadata: { anthropic: { signature: 'c2ln' } } }), hi],
];

test('no empty turn or text reaches Gemini, or Claude with or without a gateway', async () => {
  const isEmpty = ({ parts, content = parts, tool_calls: calls }) =>
    !calls && (!content?.length || (Array.isArray(content) && content.some((part) => part.text === '')));
  for (const provider of ['gemini', 'anthropic', 'openrouter'])
    for (const stored of EMPTY)
      for (const turns of await sentAfterFix(stored, provider))
        assert.deepEqual(turns.filter(isEmpty), [], `${provider}: ${JSON.stringify(stored)}`);
});

test('a message of the user that has only data is not sent empty', async () => {
  const { output } = fix([user({ type: 'data-mood', data: 1 })], { provider: 'anthropic' });
  assert.deepEqual((await sdk6.convertToModelMessages(output))[0].content, [text('(empty)')]);
});

test("Claude's repairs are made behind a gateway too", async () => {
  const cut = done({
    state: 'output-error',
    input: undefined,
    output: undefined,
    rawInput: '{"cut',
    errorText: 'Bad JSON.',
  });
  const stored = [hi, assistant(cut), hi];
  for (const [, turn] of await sentAfterFix(stored, 'openrouter'))
    assert.equal(typeof JSON.parse(turn.tool_calls[0].function.arguments), 'object');
  for (const provider of ['openrouter', 'vercel']) {
    const target = { provider, model: 'anthropic/claude-sonnet-4.5' };
    for (const chat of [stored, [hi, assistant(thought), hi]])
      assert.equal(fix(chat, target).changes.length, 1, provider);
  }
  assert.equal(fix(stored, { provider: 'openrouter', model: 'openai/gpt-4.1' }).output, stored);
});

test('an image in a past result does not reach Chat as text', async () => {
  const output = {
    type: 'content',
    value: [text('A dot.'), { type: 'image-data', data: PNG, mediaType: 'image/png' }],
  };
  const named = { toolCallId: 'c1', toolName: 'f' };
  const messages = [
    { role: 'user', content: 'Look.' },
    { role: 'assistant', content: [{ type: 'tool-call', ...named, input: {} }] },
    { role: 'tool', content: [{ type: 'tool-result', ...named, output }] },
  ];
  for (const sdk of SDKS) {
    const { fetch, requests } = script();
    const model = gateway(fetch);
    await sdk.generateText({ model, messages: fix(messages, { provider: 'openrouter', model: model.modelId }).output });
    const [, , result, following] = requests[0].body.messages;
    assert.ok(!result.content.includes(PNG));
    assert.ok(following.content.some((part) => part.image_url?.url.endsWith(PNG)));
  }
  for (const provider of ['anthropic', 'gemini', 'openai']) assert.equal(fix(messages, { provider }).output, messages);
});

test("with `keepMedia`, an MCP result's image reaches the gateway and the provider after it", async () => {
  const listing = { tools: [{ name: 'f', inputSchema: { type: 'object', properties: {} } }] };
  const output = { content: [{ type: 'image', mimeType: 'image/png', data: PNG }] };
  const { tools } = aiSdkTools(listing, { provider: 'openrouter', model: gateway(), keepMedia: true });
  const messages = await sdk6.convertToModelMessages([hi, assistant(done({ output }))], { tools });
  for (const [provider, asMedia] of [
    ['openrouter', `"url":"data:image/png;base64,${PNG}"`],
    ['gemini', `"data":"${PNG}"`],
  ]) {
    const { fetch, requests } = script();
    const model = MODELS[provider](fetch);
    await sdk6.generateText({ model, tools, messages: fix(messages, { provider, model: model.modelId }).output });
    assert.ok(JSON.stringify(requests[0].body).includes(asMedia), provider);
  }
});

test('a later system message reaches Gemini in its place, under a label', async () => {
  const stored = [hi, assistant(text('Hello.')), { id: 's', role: 'system', parts: [text('They have one loan.')] }, hi];
  for (const contents of await sentAfterFix(stored, 'gemini'))
    assert.deepEqual(contents[2], { role: 'user', parts: [{ text: '[System message]\nThey have one loan.' }] });
  assert.equal(fix(stored, { provider: 'openai' }).output, stored);
});

test('an answer to an approval that was cut away is removed, unless it has words', async () => {
  const chat = (more) => [
    { role: 'user', content: 'Renew it.' },
    { role: 'tool', content: [{ type: 'tool-approval-response', approvalId: 'a', approved: false, ...more }] },
  ];
  const model = gateway(script().fetch);
  await assert.rejects(sdk6.generateText({ model, messages: chat() }), /approval/i);
  await sdk6.generateText({ model, messages: fix(chat()).output });
  const { changes, report } = fix(chat({ reason: 'Not that one.' }));
  assert.deepEqual([changes, rulesOf(report)], [[], ['warning unsendable-part']]);
});

test('the model is told that a call whose approval was passed over did not run', () => {
  const waiting = done({ state: 'approval-requested', output: undefined, approval: { id: 'a' } });
  assert.match(fix([hi, assistant(waiting), hi]).output[1].parts[0].errorText, /did not approve/);
});

test('the parts of version 4 are brought up to date, and the rest is repaired', async () => {
  const old = (more) => ({ type: 'tool-invocation', toolInvocation: { toolName: 'f', args: { n: 4 }, ...more } });
  const ended = old({ state: 'result', toolCallId: 'c0', result: 'said of old' });
  const stopped = done({ state: 'input-available', output: undefined });
  const withList = { ...assistant(ended, old({ state: 'call', toolCallId: 'c2' })), content: '', toolInvocations: [] };
  const named = { toolCallId: 'c0', toolName: 'f' };
  const modelMessages = [
    { role: 'user', content: 'Hi.' },
    { role: 'assistant', content: [{ type: 'tool-call', ...named, args: { n: 4 } }] },
    { role: 'tool', content: [{ type: 'tool-result', ...named, result: 'said of old' }] },
    { role: 'assistant', content: [{ type: 'tool-call', toolCallId: 'c1', toolName: 'f', input: {} }] },
    { role: 'user', content: 'Hi.' },
  ];
  const chats = [[hi, assistant(ended, stopped), hi], [hi, withList, hi, assistant(stopped), hi], modelMessages];
  for (const chat of chats) {
    const { output, report } = fix(chat, { provider: 'anthropic' });
    assert.deepEqual(report.findings, []);
    for (const sdk of SDKS) {
      const { fetch, requests } = script();
      const messages = chat === modelMessages ? output : await sdk.convertToModelMessages(output);
      await sdk.generateText({ model: MODELS.anthropic(fetch), messages });
      assertAccepted(requests[0]);
      assert.match(JSON.stringify(requests[0].body), /"n":4.*said of old/);
    }
  }
});

test('a message of version 4 that cannot be updated is listed as unchecked', () => {
  const old = { id: 'o', role: 'user', content: 'Hi.' };
  const { output, changes, report } = fix([old, assistant(done({ state: 'input-available', output: undefined })), hi]);
  assert.deepEqual([output[0], changes[0].rule, report.unchecked[0].pointer], [old, 'unanswered-call', '/0']);
});

test('model messages of text alone are not taken for another API', () => {
  for (const content of ['Hi.', [text('Hi.')]]) {
    const messages = [
      { role: 'user', content },
      { role: 'assistant', content },
      { role: 'user', content },
    ];
    for (const provider of ['gemini', 'vertex', 'bedrock', 'anthropic', 'openrouter'])
      for (const input of [messages, { messages }]) assert.deepEqual(rulesOf(check(input, { provider })), [], provider);
  }
});

test('`reserved` counts the tools against the budget', () => {
  const target = { provider: 'anthropic', model: 'claude-sonnet-4-5' };
  const { tools } = aiSdkTools([{ name: 'f', description: 'word '.repeat(500) }], target);
  const reserved = estimateTokens(tools, target);
  const chat = [hi, assistant(done({ output: 'word '.repeat(500) })), hi, assistant(text('Yes.')), hi];
  const maxTokens = reserved + 500;
  assert.ok(reserved > 500);
  assert.equal(trim(chat, { ...target, maxTokens }).request, chat);
  const { request, tokens } = trim(chat, { ...target, maxTokens, reserved });
  assert.equal(tokens, estimateTokens(request, target) + reserved);
  assert.ok(tokens <= maxTokens);
  assert.throws(() => trim(chat, { ...target, maxTokens: reserved, reserved }), { code: 'ERR_TOOLVET_TOO_LONG' });
});

test('a tool whose schema is under `schema` is refused by name', () => {
  const tools = [{ name: 'find', schema: { type: 'object', properties: { q: { type: 'string' } } } }];
  assert.throws(() => convert(tools, { provider: 'openai' }), /cannot be sent.*\n- "find": .*schema/);
});
