import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ChatAnthropic } from '@langchain/anthropic';
import { load } from '@langchain/core/load';
import {
  AIMessage,
  AIMessageChunk,
  coerceMessageLikeToMessage,
  HumanMessage,
  mapChatMessagesToStoredMessages,
  mapStoredMessagesToChatMessages,
  SystemMessage,
  ToolMessage,
} from '@langchain/core/messages';
import { ChatGoogleGenerativeAI } from '@langchain/google-genai';
import { ChatOpenAI } from '@langchain/openai';
import { check, fix, openCalls, providers } from 'toolvet';
import { estimateTokens, translate, trim } from 'toolvet/history';
import { assertAccepted, errorsOf, PNG, rulesOf, TARGETS } from './messages.mjs';
import { script } from './script.mjs';

const apiKey = 'test';
const MODELS = {
  openai: (fetch) => new ChatOpenAI({ model: 'gpt-4.1', apiKey, configuration: { fetch } }),
  anthropic: (fetch) => new ChatAnthropic({ model: 'claude-sonnet-4-5', apiKey, clientOptions: { fetch } }),
  gemini: () => new ChatGoogleGenerativeAI({ model: 'gemini-2.5-flash', apiKey }),
};
const TOOL = { type: 'function', function: { name: 'f', parameters: { type: 'object', properties: {} } } };

const throughJson = (value) => JSON.parse(JSON.stringify(value));
const stored = (messages) => throughJson(mapChatMessagesToStoredMessages(messages));

/** How messages are put into each form, how LangChain loads them, and what every message of that form is like. */
const FORMS = {
  instances: { save: (messages) => messages, load: (messages) => messages, is: (message) => message.lc_serializable },
  serialized: {
    save: throughJson,
    load: (messages) => load(JSON.stringify(messages)),
    is: (message) => message.kwargs,
  },
  stored: { save: stored, load: mapStoredMessagesToChatMessages, is: (message) => message.data },
  flat: {
    save: (messages) => stored(messages).map(({ type, data }) => ({ ...data, type })),
    load: (messages) => messages.map(coerceMessageLikeToMessage),
    is: (message) => 'content' in message && !message.lc_serializable,
  },
};

/** Runs the real package, and gives its answer. It fails if the provider's rules refuse what reaches the wire. */
async function send(t, messages, provider, args) {
  const { fetch, requests } = script(args);
  // Google's package takes no `fetch`.
  const mock = t.mock.method(globalThis, 'fetch', fetch);
  const answer = await MODELS[provider](fetch).bindTools([TOOL]).invoke(messages);
  mock.mock.restore();
  assertAccepted(requests[0]);
  return answer;
}

const hi = new HumanMessage('Hi.');
const text = (words) => ({ type: 'text', text: words });
const picture = { type: 'image_url', image_url: { url: `data:image/png;base64,${PNG}` } };
const call = (id) => ({ id, name: 'f', args: { n: 1 }, type: 'tool_call' });
const calling = (...ids) => new AIMessage({ content: '', tool_calls: ids.map(call) });
const result = (id, content = `said ${id}`, more = {}) => new ToolMessage({ tool_call_id: id, content, ...more });
const toolUse = (id) => ({ type: 'tool_use', id, name: 'f', input: { n: 1 } });
const thinking = (signature) => ({ type: 'thinking', thinking: 'said in thought', signature });

const sound = [
  new SystemMessage('Be brief.'),
  new HumanMessage({ content: [text('Look.'), picture], id: 'm1' }),
  new AIMessage({
    content: 'Looking.',
    tool_calls: [call('first0001')],
    usage_metadata: { input_tokens: 1, output_tokens: 1, total_tokens: 2 },
  }),
  result('first0001', 'said first', { name: 'f', artifact: { note: 'only for the app' } }),
  new AIMessageChunk({ content: '', tool_call_chunks: [{ id: 'second001', name: 'f', args: '{"n":2}', index: 0 }] }),
  result('second001', [text('broke')], { status: 'error' }),
  new AIMessage('Seen.'),
  new HumanMessage('Thanks.'),
];

test('a sound history has no finding in any form, and is left as it is', async (t) => {
  for (const [name, form] of Object.entries(FORMS)) {
    for (const target of [{}, ...providers.map(({ name }) => ({ provider: name }))]) {
      for (const input of [form.save(sound), { messages: form.save(sound) }]) {
        const { output, report } = fix(input, target);
        assert.deepEqual([report.findings, report.unchecked], [[], []], `${name} for ${target.provider}`);
        assert.equal(output, input);
      }
    }
  }
  for (const provider of Object.keys(MODELS)) await send(t, sound, provider);
});

test("what one provider's package gives back can be sent to each of the others", async (t) => {
  for (const source of Object.keys(MODELS)) {
    const answer = await send(t, [hi], source, { n: 1 });
    const messages = [hi, answer, result(answer.tool_calls[0].id)];
    assert.deepEqual([check(messages).unchecked, fix(messages, { provider: source }).changes], [[], []]);
    for (const provider of Object.keys(MODELS)) {
      await send(t, fix(messages, { provider }).output, provider);
      await send(t, fix([hi, answer, hi], { provider }).output, provider);
    }
    for (const target of TARGETS) assert.deepEqual(errorsOf(translate({ messages }, target).report), []);
  }
});

const invalid = { id: 'x', name: 'f', args: '{"said cut', error: 'Malformed args.', type: 'invalid_tool_call' };
const raw = { id: 'x', type: 'function', function: { name: 'f', arguments: invalid.args } };
const withInvalid = (more) => new AIMessage({ content: '', tool_calls: [], invalid_tool_calls: [invalid], ...more });
const badChunk = new AIMessageChunk({ content: '', tool_call_chunks: [{ id: 'x', name: 'f', args: 'said no' }] });
const fromGemini = { response_metadata: { model_provider: 'google-genai' } };
const oddId = 'functions.f:0';

/** A finding, the provider that has it, and the messages between two of the user's. */
const BROKEN = [
  ['error unanswered-call', 'openai', [calling('a')]],
  ['error unanswered-call', 'anthropic', [new AIMessage({ content: [toolUse('a')], tool_calls: [call('a')] })]],
  ['error orphan-result', 'openai', [new AIMessage('Yes.'), result('x')]],
  ['error orphan-result', 'anthropic', [new AIMessage('Yes.'), result('x', [text('said x'), picture], { name: 'f' })]],
  ['error orphan-result', 'openai', [calling('a'), result('x')]],
  ['error misplaced-result', 'anthropic', [calling('a'), hi, result('a')]],
  ['error duplicate-result', 'anthropic', [calling('a'), result('a'), result('a', 'said again')]],
  ['error unanswered-call', 'openai', [withInvalid({ additional_kwargs: { tool_calls: [raw] } })]],
  ['warning unsendable-part', 'anthropic', [withInvalid(), result('x')]],
  ['warning unsendable-part', 'openai', [badChunk]],
  ['error empty-message', 'anthropic', [new AIMessage('')]],
  ['error blank-text', 'anthropic', [new AIMessage({ content: [text(''), text('said so')] })]],
  ['error unsigned-thinking', 'anthropic', [new AIMessage({ content: [thinking(), text('Yes.')] })]],
  [
    'warning unsigned-thinking',
    'anthropic',
    [new AIMessage([{ type: 'reasoning', reasoning: 'said so' }, text('Yes.')])],
  ],
  ['warning unsendable-part', 'gemini', [new AIMessage({ content: [thinking('c2ln'), text('Yes.')] })]],
  [
    'warning invalid-call-id',
    'anthropic',
    [new AIMessage({ content: [toolUse(oddId)], tool_calls: [call(oddId)] }), result(oddId)],
  ],
];

test('a broken history is found in any form, and LangChain loads and sends its repair', async (t) => {
  for (const [expected, refuser, middle] of BROKEN) {
    if (expected.startsWith('error')) await assert.rejects(send(t, [hi, ...middle, hi], refuser), expected);
    for (const [name, form] of Object.entries(FORMS)) {
      const messages = form.save([hi, ...middle, hi]);
      const before = JSON.stringify(messages);
      const found = rulesOf(check(messages, { provider: refuser }));
      assert.ok(found.includes(expected), `${expected} in ${name}: ${found}`);
      for (const provider of Object.keys(MODELS)) {
        const { output, report } = fix(messages, { provider });
        assert.deepEqual(rulesOf(report), [], `${expected} in ${name} for ${provider}`);
        assert.ok(output[0] === messages[0] && output.at(-1) === messages.at(-1) && output.every(form.is));
        for (const said of before.match(/said \w+/g) ?? []) assert.ok(JSON.stringify(output).includes(said), said);
        assert.equal(JSON.stringify(messages), before);
        const loaded = await form.load(output);
        assert.deepEqual(rulesOf(check(loaded, { provider })), []);
        await send(t, loaded, provider);
      }
    }
    for (const target of TARGETS) assert.deepEqual(errorsOf(translate([hi, ...middle, hi], target).report), []);
  }
});

test("Gemini's signature does not pass for Claude's, and is no fault without a provider", () => {
  const messages = [hi, new AIMessage({ content: [thinking('c2ln'), text('Yes.')], ...fromGemini }), hi];
  assert.deepEqual(rulesOf(check(messages, { provider: 'anthropic' })), ['error unsigned-thinking']);
  for (const target of [{}, { provider: 'gemini' }]) assert.deepEqual(rulesOf(check(messages, target)), []);
});

test('an edited instance keeps its class and its values, and a new one is an instance too', () => {
  class Step extends AIMessage {}
  const artifact = { when: new Date(0) };
  artifact.self = artifact;
  const step = new Step({ content: [text(''), text('Yes.')], id: 'm2', tool_calls: [call(oddId), call('b')] });
  const { output } = fix([hi, step, result(oddId, 'ok', { artifact })], { provider: 'anthropic' });
  assert.deepEqual(
    output.map((message) => message.constructor),
    [HumanMessage, Step, ToolMessage, ToolMessage],
  );
  assert.deepEqual([output[1].id, output[1].content], ['m2', [text('Yes.')]]);
  assert.equal(output[2].artifact, artifact);

  const [, , added] = fix({ messages: [hi, calling('a')] }).output.messages;
  assert.ok(added instanceof ToolMessage && !(added instanceof HumanMessage));
  assert.deepEqual(added.toJSON(), result('a', added.content, { name: 'f' }).toJSON());
});

test('plain objects with a role may stand among the instances', async (t) => {
  const plain = { role: 'user', content: 'Well?' };
  const { output } = fix([plain, calling('a'), plain, { role: 'tool', tool_call_id: 'x', content: 'said x' }]);
  assert.ok(output[0] === plain && output[2] instanceof ToolMessage && output[4] instanceof HumanMessage);
  await send(t, output, 'openai');
  assert.deepEqual(openCalls([plain, calling('a')]), [{ id: 'a', name: 'f', arguments: { n: 1 } }]);
});

test("Python's stored form has its type twice, and null for what is not set", () => {
  const message = (type, more) => ({
    type,
    data: { content: 'said x', additional_kwargs: {}, response_metadata: {}, type, name: null, id: null, ...more },
  });
  const orphan = message('tool', { tool_call_id: 'x', artifact: null, status: 'success', name: 'f' });
  const { output, report } = fix([
    orphan,
    message('AIMessageChunk', { tool_calls: [call('a')], chunk_position: null }),
  ]);
  assert.deepEqual([report.findings, report.unchecked], [[], []]);
  assert.deepEqual(
    output.map(({ type, data }) => [type, data.type, data.tool_call_id]),
    [
      ['human', undefined, undefined],
      ['AIMessageChunk', 'AIMessageChunk', undefined],
      ['tool', undefined, 'a'],
    ],
  );
});

test('what is trimmed is still in its form', async (t) => {
  const long = 'word '.repeat(400);
  const rounds = [long, [text(long)], long].flatMap((content, index) => [
    calling(`c${index}`),
    result(`c${index}`, content),
  ]);
  for (const form of Object.values(FORMS)) {
    const messages = form.save([hi, ...rounds, new AIMessage(long), ...sound.slice(1)]);
    for (const provider of Object.keys(MODELS)) {
      const whole = estimateTokens(messages, { provider });
      for (const maxTokens of [whole - 100, whole - 1400]) {
        const { request, tokens, changes } = trim(messages, { provider, maxTokens });
        assert.ok(tokens <= maxTokens && changes.length > 0 && request.every(form.is));
        assert.equal(request.at(-1), messages.at(-1));
        await send(t, await form.load(request), provider);
      }
    }
  }
});

test("they translate to a provider's own request", () => {
  const standard = new HumanMessage({ contentBlocks: [{ type: 'image', data: PNG, mimeType: 'image/png' }] });
  for (const form of Object.values(FORMS)) {
    for (const target of TARGETS) {
      const { request, report } = translate({ messages: form.save([...sound, standard]) }, target);
      const json = JSON.stringify(request);
      assert.deepEqual(errorsOf(report), []);
      assert.doesNotMatch(json, /kwargs|only for the app/);
      for (const said of ['Be brief.', 'Looking.', 'said first', 'broke', 'Seen.'])
        assert.ok(json.includes(said), said);
      assert.equal(json.split(PNG).length - 1, 2);
    }
  }
});

test("a later system message becomes the user's for Gemini, in every form", async (t) => {
  const messages = [hi, new AIMessage('Hello.'), new SystemMessage('They have one loan.'), hi];
  await assert.rejects(send(t, messages, 'gemini'), /System message/);
  for (const form of Object.values(FORMS)) {
    const loaded = await form.load(fix(form.save(messages), { provider: 'gemini' }).output);
    assert.ok(loaded[2] instanceof HumanMessage);
    assert.equal(loaded[2].content, '[System message]\nThey have one loan.');
    await send(t, loaded, 'gemini');
  }
});
