// A day's log, with refusals, rate limits and a line that is cut off.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { failures, WORDS } from '../reader/failures.mjs';
import { project } from './harness.mjs';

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
