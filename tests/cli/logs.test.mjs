// A day's log, with refusals, rate limits and a line that is cut off.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { applyPatch } from 'diff';
import { failures, WORDS } from '../reader/failures.mjs';
import { orphaned, project } from './harness.mjs';

const logOf = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

const SOUND = { model: 'gpt-5', messages: [{ role: 'user', content: 'Is it in?' }] };

const failed = (body, status, message) => ({
  req: { body },
  res: { statusCode: status },
  err: message && { message: JSON.stringify({ error: { message } }) },
});

test("each logger's refusal is traced to its rule", (t) => {
  const { reports } = project(t, { 'a.log': logOf(Object.values(failures)) }).report('check a.log');
  assert.deepEqual(
    reports.map(({ answer }) => [answer?.status, answer?.rule, answer?.isFound]),
    Object.values(failures).map(() => [400, 'orphan-result', true]),
  );
});

test('a refusal that no finding explains is in the last line', (t) => {
  const log = logOf([{ request: SOUND, err: { message: '400 The moon is full.' } }]);
  const { status, stdout } = project(t, { 'a.log': log }).run('check a.log');
  assert.equal(status, 0);
  assert.match(stdout, /the provider answered: 400 The moon is full\./);
  assert.match(stdout, /no findings, but 1 recorded refusal that toolvet cannot explain/);
});

test('answers are counted by status and wording, and rate limits and server errors apart', (t) => {
  const answers = [
    [400, 'Moon 1.'],
    [400, 'Moon 2.'],
    [400, 'Sun.'],
    [400],
    [429, 'Slow.'],
    [429],
    [500],
    [500, WORDS],
  ];
  const { run } = project(t, { 'a.log': logOf(answers.map((answer) => failed(SOUND, ...answer))) });
  const { stdout } = run('check a.log');
  assert.deepEqual(stdout.match(/(?<=^the provider answered: ).*/gm), [
    '400 Moon 1.',
    '400 Sun.',
    '400',
    `500 ${WORDS}`,
  ]);
  assert.deepEqual(stdout.match(/\d times?: .*/g), [
    '2 times: the provider answered: 400 Moon 1.',
    '2 times: rate limit or quota (429)',
    '1 time: server error (500)',
  ]);
  assert.match(run('check a.log -f compact').stdout, /^a\.log:7:\d+: server error \(500\)$/m);
});

const MISSING = (name) => `Invalid schema for function '${name}': array schema missing items.`;

const withTool = (name, properties) => ({
  ...SOUND,
  tools: [
    { type: 'function', function: { name, description: 'Does it.', parameters: { type: 'object', properties } } },
  ],
});

const withList = (name) => withTool(name, { loans: { type: 'array' } });
const doubtful = withTool('renew', { limit: { type: 'integer', default: 'ten' } });
const CUT = `${JSON.stringify(SOUND).slice(0, -9)}\n`;

/** Each rule that `explain` names, with the lines of its findings. */
const causes = (run, message, file = 'a.log') =>
  JSON.parse(run(['explain', message, file, '-f', 'json']).stdout).map(({ rule, findings }) => [
    rule,
    ...findings.map(({ region }) => region.line),
  ]);

test('explain passes over the cut lines of a log, but not over a request that is cut', (t) => {
  const log = CUT + logOf([orphaned('call_1')]) + CUT + logOf([orphaned('call_2')]);
  const { run } = project(t, { 'a.log': log, 'cut.json': CUT });
  for (const { status, stdout, stderr } of [
    run(['explain', WORDS, 'a.log']),
    run(['explain', WORDS, '-'], { input: log }),
  ]) {
    assert.equal(status, 0);
    assert.match(stderr, /passed over 2 records that cannot be read, the first on line 1/);
    assert.equal(stdout.match(/^error\[orphan-result\]/gm).length, 1);
    assert.match(stdout, /2 times: error\[orphan-result\]/);
  }
  assert.equal(run(['explain', WORDS, 'cut.json']).status, 2);
});

test('explain shows the records that got the message, and no other faults', (t) => {
  const log = logOf([
    { request: doubtful },
    failed(withList('borrow'), 400, MISSING('borrow')),
    failed(withList('renew'), 400, MISSING('renew')),
    failed(orphaned(), 400, WORDS),
    failed(withTool('a.b', {}), 400, 'Invalid request, for reasons of our own.'),
    failed(withList('renew'), 429, 'Slow down.'),
  ]);
  const { run } = project(t, { 'a.log': log, 'doubtful.json': doubtful });
  assert.deepEqual(causes(run, `BadRequestError: 400 ${MISSING('renew')}`), [['missing-items', 3]]);
  assert.deepEqual(causes(run, 'array schema missing items'), [['missing-items', 2, 3]]);
  assert.deepEqual(causes(run, MISSING('return')), [['missing-items', 2, 3, 6]]);
  assert.deepEqual(causes(run, '400 Invalid request, for reasons of our own.'), [['invalid-name', 5]]);
  assert.deepEqual(causes(run, "Invalid value in 'renew', which this log does not have"), []);
  assert.deepEqual(causes(run, `${MISSING('renew')} See tools[0], limit.`, 'doubtful.json'), [['missing-items']]);
});

test('a refusal without a clue is traced in the records that failed without words', (t) => {
  const records = [{ request: withList('renew') }, failed(orphaned(), 400), failed(withTool('a.b', {}), 429)];
  const { run } = project(t, { 'a.log': logOf(records), 'b.log': logOf([SOUND, orphaned()]) });
  for (const file of ['a.log', 'b.log']) assert.deepEqual(causes(run, '400 Bad Request', file), [['orphan-result', 2]]);
});

test("a long record's diff is also shown indented, and still applies", (t) => {
  const body = { ...withList('renew'), messages: [{ role: 'user', content: 'Renew it. '.repeat(50) }] };
  const log = logOf([SOUND, { request: body }, { body: JSON.stringify(body) }]);
  const { run, read } = project(t, { 'a.log': log });
  const { stdout, stderr } = run('fix a.log --diff');
  assert.deepEqual(stderr.match(/^@@.*/gm), ['@@ a.log:2, indented @@', '@@ a.log:3, indented @@']);
  assert.equal(stderr.match(/^\+ +"items": \{\}$/gm).length, 2);
  assert.doesNotMatch(stderr, /Renew it/);
  run('fix a.log');
  assert.equal(applyPatch(log, stdout), read('a.log'));
});

test('the indented diff shortens long strings, and hides a key that only a header shows to be one', (t) => {
  const key = 'd41d8cd98f00b204e9800998ecf8427e';
  const body = orphaned();
  body.messages[1].content = `I use ${key}. ${'Shelf 4. '.repeat(500)}`;
  const log = logOf([{ headers: { authorization: `Bearer ${key}` }, req: { body } }]);
  const { all, stderr } = project(t, { 'a.log': log }).run('fix a.log --diff');
  assert.match(stderr, /^-.*I use .*…$/m);
  assert.doesNotMatch(stderr, /.{200}/);
  assert.ok(!all.includes(key));
});

test('a log that starts inside a line is still read by lines, and a list without commas is not', (t) => {
  const { report } = project(t);
  const records = logOf([SOUND, orphaned(), SOUND]);
  const { summary, findings } = report('check -', { input: `it in?"}],"tools":[\n${records}` });
  assert.deepEqual([summary.errors, findings[0].rule, findings[0].region.line], [1, 'orphan-result', 3]);
  assert.equal(report('check -', { input: `[\n${records}]\n` }).findings[0].rule, 'invalid-json');
});
