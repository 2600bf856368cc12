import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as sdk6 from 'ai';
import * as sdk7 from 'ai-7';
import { check, fix, openCalls, providers } from 'toolvet';
import { estimateTokens, translate, trim } from 'toolvet/history';
import { AI_SDK_MODELS, assertAccepted, PNG, TARGETS } from './messages.mjs';
import { script } from './script.mjs';

globalThis.AI_SDK_LOG_WARNINGS = false;

const user = (content) => ({ role: 'user', content });
const assistant = (...content) => ({ role: 'assistant', content });
const tool = (...content) => ({ role: 'tool', content });
const text = (words) => ({ type: 'text', text: words });
const call = (toolCallId) => ({ type: 'tool-call', toolCallId, toolName: 'f', input: {} });
const result = (toolCallId, output = { type: 'text', value: `said ${toolCallId}` }) => ({
  type: 'tool-result',
  toolCallId,
  toolName: 'f',
  output,
});
const pictured = { type: 'content', value: [text('a dot'), { type: 'image-data', data: PNG, mediaType: 'image/png' }] };
const rulesOf = (report) => report.findings.map(({ rule }) => rule);

const sound = [
  user([text('Look.'), { type: 'image', image: PNG }]),
  assistant({ ...text('Looking.'), providerOptions: { openai: { itemId: 'msg_1' } } }, call('a'), call('b'), call('c')),
  tool(result('a'), result('b', { type: 'json', value: [1, null] })),
  tool(result('c', { type: 'error-text', value: 'broke' })),
  assistant(call('d')),
  tool(result('d', pictured)),
  assistant(text('Seen.')),
  user('Thanks.'),
];

/** Sends messages through the real SDK, and fails if it or the provider's rules refuse them. */
async function assertSendable(messages, provider, sdk = sdk6) {
  const { fetch, requests } = script();
  const tools = { f: { inputSchema: sdk.jsonSchema({ type: 'object', properties: {} }) } };
  await sdk.generateText({ model: AI_SDK_MODELS[provider](fetch), messages, tools });
  assertAccepted(requests[0]);
}

test('a sound history has no finding for any target, and is left as it is', () => {
  for (const { name: provider, apis } of providers) {
    for (const target of [{ provider }, ...apis.map((api) => ({ provider, api }))]) {
      for (const input of [sound, { system: 'Be brief.', messages: sound }]) {
        const { output, report } = fix(input, target);
        const errors = report.findings.filter(({ severity }) => severity === 'error');
        assert.deepEqual([errors, report.unchecked, report.api], [[], [], undefined], JSON.stringify(target));
        // Chat has no place for the image in a result.
        if (provider in AI_SDK_MODELS && target.api !== 'chat') assert.equal(output, input);
      }
    }
  }
  assert.deepEqual(rulesOf(check(sound)), []);
});

const hi = user('Hi.');
const BROKEN = [
  ['unanswered-call', [hi, assistant(call('a')), hi]],
  ['unanswered-call', [hi, assistant(call('a'), call('b')), tool(result('b'))]],
  ['orphan-result', [hi, assistant(call('a')), tool(result('x', pictured), result('y'), result('a'))]],
  ['orphan-result', [hi, assistant(call('a')), tool(result('x'))]],
  ['orphan-result', [tool(result('x')), hi]],
  ['misplaced-result', [hi, assistant(call('a')), hi, tool(result('a'))]],
  ['duplicate-result', [hi, assistant(call('a')), tool(result('a')), tool(result('a', { type: 'json', value: 7 }))]],
];

test('a broken history is found, and the SDK sends its repair', async () => {
  for (const [rule, messages] of BROKEN) {
    assert.ok(rulesOf(check({ messages })).includes(rule), rule);
    for (const provider of Object.keys(AI_SDK_MODELS)) {
      const { output, report } = fix(messages, { provider });
      assert.ok(report.ok, `${rule} for ${provider}`);
      for (const said of JSON.stringify(messages).match(/said \w|a dot/g) ?? [])
        assert.ok(JSON.stringify(output).includes(said), said);
      for (const sdk of [sdk6, sdk7]) await assertSendable(output, provider, sdk);
    }
  }
});

test('empty text, unsigned reasoning and raw arguments are repaired for the provider that refuses them', async () => {
  const faults = {
    'empty-message': [assistant()],
    'blank-text': [assistant({ ...text(''), providerOptions: { openai: { itemId: 'msg_1' } } }, text('Yes.'))],
    'unsigned-thinking': [assistant({ type: 'reasoning', text: 'So.' })],
    'wrong-arguments-type': [assistant({ ...call('a'), input: '{"cut' }), tool(result('a'))],
  };
  for (const [rule, middle] of Object.entries(faults)) {
    const messages = [hi, assistant(call('z')), tool(result('z')), assistant(text('Yes.')), hi, ...middle, hi];
    await assertSendable(messages, 'openai');
    assert.deepEqual(rulesOf(check(messages, { provider: 'openai' })), []);
    await assert.rejects(assertSendable(messages, 'anthropic'));
    const { output, changes } = fix(messages, { provider: 'anthropic' });
    assert.equal(changes[0].rule, rule);
    await assertSendable(output, 'anthropic');
  }
});

test('whichever messages are lost or swapped, the SDK sends the repair', async () => {
  const lost = sound.map((_, index) => sound.toSpliced(index, 1));
  const swapped = sound.slice(1).map((message, index) => sound.toSpliced(index, 2, message, sound[index]));
  for (const messages of [...lost, ...swapped]) {
    const whole = [hi, ...messages, hi];
    for (const provider of Object.keys(AI_SDK_MODELS)) await assertSendable(fix(whole, { provider }).output, provider);
  }
});

test('bytes survive a repair', () => {
  const data = new Uint8Array([1, 2, 3]);
  const file = { type: 'file', mediaType: 'application/pdf', data: { type: 'data', data } };
  const { output } = fix([hi, assistant(call('a')), hi, tool(result('a', { type: 'content', value: [file] }))]);
  assert.equal(output[2].content[0].output.value[0].data.data, data);
});

test("approvals and a provider's own calls need no result", () => {
  const asked = [hi, assistant(call('a'), { type: 'tool-approval-request', approvalId: 'p', toolCallId: 'a' })];
  const answered = [...asked, tool({ type: 'tool-approval-response', approvalId: 'p', approved: true })];
  const hosted = [hi, assistant({ ...call('s'), providerExecuted: true }, result('s')), hi];
  const denied = [...answered, tool(result('a', { type: 'execution-denied' })), hi];
  for (const messages of [asked, answered, hosted, denied]) assert.deepEqual(rulesOf(check(messages)), []);
  assert.deepEqual(rulesOf(check([...asked, hi], { provider: 'openai' })), ['unanswered-call']);
  assert.deepEqual(
    openCalls(asked).map(({ id }) => id),
    ['a'],
  );
});

test('what is trimmed is still model messages', async () => {
  const long = 'word '.repeat(400);
  const outputs = [
    { type: 'text', value: long },
    { type: 'json', value: [long] },
    { type: 'content', value: [text(long), pictured.value[1]] },
    { type: 'execution-denied', reason: long },
  ];
  const rounds = outputs.flatMap((output, index) => [assistant(call(`c${index}`)), tool(result(`c${index}`, output))]);
  const messages = [hi, ...rounds, assistant(text('Done.')), ...sound];
  for (const provider of Object.keys(AI_SDK_MODELS)) {
    const whole = estimateTokens(messages, { provider });
    for (const maxTokens of [whole - 300, whole - 1000, whole - 1500, 400]) {
      const { request, tokens, changes } = trim(messages, { provider, maxTokens });
      assert.ok(tokens <= maxTokens && changes.length > 0);
      await assertSendable(request, provider);
    }
  }
});

test("they translate to a provider's own request", () => {
  for (const target of TARGETS) {
    const { request, report } = translate({ system: 'Be brief.', messages: sound }, target);
    const json = JSON.stringify(request);
    assert.ok(report.ok, JSON.stringify(report.findings));
    assert.doesNotMatch(json, /toolCallId|providerOptions/);
    for (const said of ['Be brief.', 'Looking.', 'said a', '[1,null]', 'broke', 'a dot'])
      assert.ok(json.includes(said), said);
    assert.equal(json.split(PNG).length - 1, 2);
  }
});
