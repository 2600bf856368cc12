import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as sdk6 from 'ai';
import * as sdk7 from 'ai-7';
import { check, fix, openCalls, outline, providers } from 'toolvet';
import { estimateTokens, translate, trim } from 'toolvet/history';
import { AI_SDK_MODELS, assertAccepted, errorsOf, PNG, rulesOf, TARGETS } from './messages.mjs';
import { script } from './script.mjs';

globalThis.AI_SDK_LOG_WARNINGS = false;

const text = (words, more) => ({ type: 'text', text: words, ...more });
const user = (...parts) => ({ id: 'u', role: 'user', parts });
const assistant = (...parts) => ({ id: 'a', role: 'assistant', parts });
const step = { type: 'step-start' };
const call = (toolCallId, state, more) => ({ type: 'tool-f', toolCallId, state, input: { n: 1 }, ...more });
const done = (id, output = `said ${id}`) => call(id, 'output-available', { output });
const reasoning = (providerMetadata) => ({ type: 'reasoning', text: 'said in thought', providerMetadata });
const hi = user(text('Hi.'));

const sound = [
  { id: 's', role: 'system', parts: [text('Be brief.')] },
  user(text('Look.'), { type: 'file', mediaType: 'image/png', url: `data:image/png;base64,${PNG}` }),
  {
    ...assistant(
      step,
      reasoning({ anthropic: { signature: 'c2ln' } }),
      text('Looking.', { state: 'done', providerMetadata: { openai: { itemId: 'msg_1' } } }),
      done('first0001'),
      { ...done('first0002', [1, null]), type: 'dynamic-tool', toolName: 'g' },
      step,
      call('second001', 'output-error', { errorText: 'broke' }),
      call('second002', 'output-denied', { approval: { id: 'p', approved: false, reason: 'Not that.' } }),
      { type: 'data-progress', data: { note: 'only for the page' } },
      step,
      { type: 'source-url', sourceId: '1', url: 'https://tides.example/' },
      text('Seen.'),
    ),
    metadata: { author: 'the app' },
  },
  user(text('Thanks.')),
];

/** Sends messages through the real SDK, and fails if it or the provider's rules refuse them. */
async function assertSendable(messages, provider, sdks = [sdk6, sdk7]) {
  for (const sdk of sdks) {
    const { fetch, requests } = script();
    const tools = { f: { inputSchema: sdk.jsonSchema({ type: 'object', properties: {} }) } };
    const converted = await sdk.convertToModelMessages(await sdk.validateUIMessages({ messages }));
    const model = AI_SDK_MODELS[provider](fetch);
    await sdk.generateText({ model, messages: converted, tools, allowSystemInMessages: true });
    assertAccepted(requests[0]);
  }
}

test('a sound history has no finding for any target, and is left as it is', async () => {
  for (const target of [{}, ...providers.map(({ name }) => ({ provider: name }))]) {
    for (const input of [sound, { id: 'chat', messages: sound }]) {
      const { output, report } = fix(input, target);
      assert.deepEqual([report.findings, report.unchecked, report.api], [[], [], undefined], target.provider);
      assert.equal(output, input);
    }
  }
  for (const provider of Object.keys(AI_SDK_MODELS)) await assertSendable(sound, provider);
});

const approval = (approved) => ({ approval: { id: 'p', approved } });
const failed = (more) => call('a', 'output-error', { errorText: 'said no', input: undefined, ...more });
const search = { type: 'tool-web_search', providerExecuted: true };
const fromOpenAi = { openai: { itemId: 'rs_1' } };

/** The finding for Anthropic, and the parts of a message between two of the user's. */
const BROKEN = [
  ['error unanswered-call', [step, done('b'), call('a', 'input-available'), { type: 'data-x', data: 1 }]],
  ['error unanswered-call', [call('a', 'input-available'), step, done('b'), call('c', 'input-streaming')]],
  ['error unanswered-call', [call('a', 'approval-responded', approval(true))]],
  ['warning unanswered-call', [text('said so'), call('a', 'input-streaming')]],
  ['warning unanswered-call', [call('a', 'approval-requested', approval())]],
  ['warning unanswered-call', [call('a', 'approval-responded', approval(false))]],
  ['error wrong-arguments-type', [failed()]],
  ['error wrong-arguments-type', [failed({ rawInput: '{"said cut' })]],
  ['warning duplicate-call-id', [step, done('a'), step, done('a', 'said again')]],
  ['warning invalid-call-id', [done('functions.f:0')]],
  ['error blank-text', [step, text('')]],
  ['error blank-text', [step, text('\n')]],
  ['error blank-text', [text('', { providerMetadata: fromOpenAi }), done('a')]],
  ['warning blank-text', [text(''), done('a')]],
  ['error unsigned-thinking', [step, reasoning()]],
  ['error unsigned-thinking', [step, done('a'), step, reasoning(fromOpenAi)]],
  ['warning unsigned-thinking', [reasoning(fromOpenAi), text('said so')]],
];

test('a broken history is found, and the SDK sends its repair', async () => {
  for (const [expected, parts] of BROKEN) {
    const messages = [hi, assistant(...parts), hi];
    assert.deepEqual(rulesOf(check(messages, { provider: 'anthropic' })), [expected], JSON.stringify(parts));
    if (expected.startsWith('error')) await assert.rejects(assertSendable(messages, 'anthropic'), expected);
    for (const provider of Object.keys(AI_SDK_MODELS)) {
      const { output, report } = fix(messages, { provider });
      assert.deepEqual(rulesOf(report), [], `${expected} for ${provider}`);
      assert.ok(output[0] === hi && output.at(-1) === hi);
      for (const said of JSON.stringify(messages).match(/said \w+/g) ?? [])
        assert.ok(JSON.stringify(output).includes(said), said);
      await assertSendable(output, provider);
    }
  }
});

test("a provider's own call that was cut off is ended too", async () => {
  const messages = [hi, assistant(call('srvtoolu_1', 'input-available', search))];
  assert.deepEqual([rulesOf(check(messages)), openCalls(messages)], [[], []]);
  await assertSendable(fix([...messages, hi], { provider: 'anthropic' }).output, 'anthropic');
});

test("the user's empty message is filled in", async () => {
  await assertSendable(fix([user()]).output, 'openai');
  await assertSendable(fix([user(text(''))], { provider: 'anthropic' }).output, 'anthropic');
});

test("without a provider, one vendor's reasoning and empty text are no fault, and for several they stay", () => {
  const parts = [reasoning(fromOpenAi), text('', { providerMetadata: fromOpenAi })];
  const messages = [hi, assistant(...parts), hi];
  assert.deepEqual(rulesOf(check(messages)), []);
  const provider = ['openai', 'anthropic'];
  const { output, report } = fix(messages, { provider });
  assert.deepEqual([output, report.ok], [messages, false]);
  assert.ok(fix(messages, { provider, unsafe: true }).report.ok);
});

test('a call that waits for approval is open and no fault, and one that was cut off says so', () => {
  const asked = [hi, assistant(call('a', 'approval-requested', approval()))];
  assert.deepEqual(rulesOf(check(asked)), []);
  assert.deepEqual(openCalls([...asked, assistant(call('b', 'input-streaming'))]), [
    { name: 'f', id: 'a', arguments: { n: 1 } },
    { name: 'f', id: 'b', arguments: { n: 1 }, truncated: true },
  ]);
  assert.equal(outline(asked).turns[1].blocks[0].name, 'f');
});

test('a part or a state that toolvet does not know is unchecked, and hides no fault', () => {
  const unknown = [{ type: 'hologram' }, call('b', 'output-pending')];
  const { output, report } = fix([hi, assistant(call('a', 'input-available'), ...unknown), hi]);
  assert.deepEqual([output[1].parts[0].state, ...output[1].parts.slice(1)], ['output-error', ...unknown]);
  assert.equal(report.unchecked.length, 2);
});

test('what is trimmed is still UI messages, and an output that is no text stays whole or goes', async () => {
  const long = 'word '.repeat(400);
  const rounds = [long, { long }, long].flatMap((output, index) => [assistant(step, done(`c${index}`, output)), hi]);
  const messages = [hi, ...rounds, ...sound.slice(2)];
  for (const provider of Object.keys(AI_SDK_MODELS)) {
    const whole = estimateTokens(messages, { provider });
    for (const maxTokens of [whole - 100, whole - 700, whole - 1000]) {
      const { request, tokens, changes } = trim(messages, { provider, maxTokens });
      assert.ok(tokens <= maxTokens && changes.length > 0);
      const object = request.flatMap(({ parts }) => parts).find(({ toolCallId }) => toolCallId === 'c1');
      if (object) assert.deepEqual(object.output, { long });
      await assertSendable(request, provider);
    }
  }
});

test("they translate to a provider's own request, with a turn for each step", () => {
  for (const target of TARGETS) {
    const { request, report } = translate({ messages: sound }, target);
    const json = JSON.stringify(request);
    assert.deepEqual(errorsOf(report), []);
    assert.doesNotMatch(json, /toolCallId|providerMetadata|tool-f|only for the page/);
    for (const said of ['Be brief.', 'Looking.', 'said first0001', '[1,null]', 'broke', 'Not that.', 'Seen.', PNG])
      assert.ok(json.includes(said), said);
  }
  const { messages } = translate(sound, TARGETS[0]).request;
  assert.equal(
    messages.map(({ role }) => role).join(' '),
    'system user assistant tool tool assistant tool tool assistant user',
  );
  for (const [, parts] of BROKEN) {
    for (const target of TARGETS)
      assert.deepEqual(errorsOf(translate({ messages: [hi, assistant(...parts), hi] }, target).report), []);
  }
});
