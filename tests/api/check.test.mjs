import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, explain, measure, openCalls, outline } from 'toolvet';

const bareArray = { name: 'renew', parameters: { type: 'object', properties: { loans: { type: 'array' } } } };
const rulesIn = (...args) => check(...args).findings.map(({ rule }) => rule);

test('a value and its text give the same report', () => {
  assert.deepEqual(check(bareArray), check(JSON.stringify(bareArray)));
  assert.deepEqual(check(bareArray), check(`\uFEFF${JSON.stringify(bareArray, null, '\t').replaceAll('\n', '\r\n')}`));
});

test('without a provider, one finding lists those that it affects', () => {
  const { findings, providers } = check({ ...bareArray, name: 'loans.renew' });
  assert.deepEqual(providers, ['meta', 'openai', 'anthropic', 'gemini']);
  assert.deepEqual(
    findings.map(({ rule, providers }) => [rule, providers]),
    [
      ['invalid-name', ['openai', 'anthropic']],
      ['missing-items', ['openai']],
    ],
  );
});

test('the provider follows from the model, in any spelling', () => {
  for (const model of ['claude-sonnet-4-5-20250929', 'anthropic/claude-sonnet-4.5']) {
    assert.deepEqual(check(bareArray, { model }).providers, ['anthropic']);
  }
});

test('a rule that depends on the model only warns for an unknown one', () => {
  const messages = [
    { role: 'user', content: 'Name a poet.' },
    { role: 'assistant', content: 'Her name is' },
  ];
  const severities = (model) => check({ model, max_tokens: 9, messages }).findings.map(({ severity }) => severity);
  assert.deepEqual(['claude-sonnet-4-5', 'claude-opus-4-6', 'claude-opus-9'].map(severities), [
    [],
    ['error'],
    ['warning'],
  ]);
});

test('advice is off until it is asked for, and `rules` sets any severity', () => {
  assert.deepEqual(rulesIn(bareArray, { provider: 'anthropic' }), []);
  assert.ok(rulesIn(bareArray, { provider: 'anthropic', advice: true }).includes('missing-description'));
  assert.ok(check(bareArray, { rules: { 'missing-items': 'warning' } }).ok);
  assert.deepEqual(rulesIn(bareArray, { rules: { 'missing-items': 'off' } }), []);
});

test('faults in the text are findings with a position', () => {
  const texts = {
    'invalid-json': '{\n  "name": "é😀",\n  "parameters": }',
    'duplicate-key': '{\n\n  "name": "a",\n  "name": "b", "parameters": { "type": "object" } }',
    'lone-surrogate': '{\n  "name": "a",\n  "description": "\ud83d", "parameters": { "type": "object" } }',
  };
  for (const [rule, text] of Object.entries(texts)) {
    assert.equal(check(text).findings.find((finding) => finding.rule === rule)?.position.line, 3, rule);
  }
});

test('what is not recognised is never fine', () => {
  for (const input of [undefined, null, 42, '', 'true', { hello: 'world' }, [1, 2]])
    assert.equal(check(input).ok, false);
});

test('a wrong call throws, and lists the choices', () => {
  assert.throws(() => check(bareArray, { provider: 'opnai' }), { name: 'TypeError', message: /openai.*anthropic/ });
  assert.throws(() => check(bareArray, { provder: 'openai' }), { name: 'TypeError', message: /provider/ });
  assert.throws(() => check(bareArray, { rules: { 'missing-itmes': 'off' } }), { message: /missing-items/ });
  assert.throws(() => check(bareArray, 'openai'), TypeError);
});

test("no finding holds a header's value or a URL's secret", () => {
  const tool = {
    name: 'renew',
    endpointUrl: 'http://ann:hunter2@localhost/renew?key=hunter2',
    credential: 'library',
    headers: { Authorization: 'Bearer hunter2', 'X-Key: hunter2': '', 'X-Note': 'hunter2\n' },
  };
  const report = check(tool, { advice: true });
  assert.ok(report.findings.length >= 4);
  assert.doesNotMatch(JSON.stringify(report), /hunter2/);
});

test('explain finds the place that an error does not name', () => {
  const error = new Error("400 Invalid schema for function 'renew': In context=(), array schema missing items.");
  const [{ rule, evidence, findings }] = explain(error, [{ name: 'find_book' }, bareArray]);
  assert.deepEqual([rule, findings[0].pointer], ['missing-items', '/1/parameters/properties/loans']);
  assert.match(evidence[0].date, /^\d{4}-\d\d$/);
  assert.deepEqual(explain('429 Too many requests'), []);
});

test('measure counts as the rules do', () => {
  for (const count of [128, 129]) {
    const tools = Array.from({ length: count }, (_, i) => ({ name: `tool_${i}` }));
    const { used, limit } = measure(tools, { provider: 'openai' }).find(({ rule }) => rule === 'too-many-tools');
    assert.deepEqual([used, check(tools, { provider: 'openai' }).ok], [count, used <= limit]);
  }
});

test("ReyGrid's results are checked against the listed conversation", () => {
  const call = (id) => ({ id, type: 'function', function: { name: 'renew', arguments: '{}' } });
  const conversation = [{ role: 'assistant', tool_calls: [call('call_1'), call('call_2')] }];
  const answering = (toolCallId) => ({ results: [{ toolCallId, output: 'Done.' }] });
  assert.deepEqual(rulesIn(answering('call_9'), { conversation }), ['orphan-result']);
  assert.deepEqual(
    openCalls(answering('call_1'), { conversation }).map(({ id }) => id),
    ['call_2'],
  );
});

test('outline joins a call to its result', () => {
  const { turns } = outline([
    { role: 'model', parts: [{ functionCall: { name: 'renew' } }] },
    { role: 'user', parts: [{ functionResponse: { name: 'renew', response: {} } }] },
  ]);
  assert.deepEqual(
    turns.map(({ blocks }) => blocks[0].partner),
    ['/1/parts/0', '/0/parts/0'],
  );
});
