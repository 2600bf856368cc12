// How loggers, SDKs and gateways record a request that failed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check } from 'toolvet';
import { kindOfAnswer, readText, troubleOf } from 'toolvet/reader';
import { failures, sent, WORDS } from './failures.mjs';
import { HEADER_VALUE } from './forms.mjs';

async function entryOf(record) {
  const { entries } = await readText(JSON.stringify(record));
  assert.equal(entries.length, 1);
  return entries[0];
}

for (const [name, record] of Object.entries(failures)) {
  test(`the request, the status and the words are found in ${name}`, async () => {
    const { source, target, answer } = await entryOf(record);
    assert.ok(check(source.json, target).findings.some(({ rule }) => rule === 'orphan-result'));
    assert.equal(answer.status, 400);
    if (/Python|structlog|LiteLLM/.test(name)) assert.ok(answer.message.includes(WORDS), answer.message);
    else assert.equal(answer.message, WORDS);
    assert.doesNotMatch(answer.message, /Traceback|app\.(?:js|py)/);
  });
}

test("a status without words is no more than that, whatever the log's line or the headers say", async () => {
  for (const rest of [
    { level: 50, res: { statusCode: 400, headers: { cookie: HEADER_VALUE } }, msg: 'request failed' },
    { err: { message: 'Request failed with status code 400', config: { headers: { cookie: HEADER_VALUE } } } },
    { status: 400, error: {} },
  ]) {
    assert.deepEqual((await entryOf({ req: { body: sent }, ...rest })).answer, { status: 400 });
  }
});

test('an error with only a name is not lost', async () => {
  assert.deepEqual((await entryOf({ request: sent, err: { code: 'ECONNRESET' } })).answer, { message: 'ECONNRESET' });
});

test('a request that went through has no answer', async () => {
  for (const rest of [
    { level: 30, res: { statusCode: 200, body: { message: 'Hello' } }, err: null, msg: '404 books found' },
    { status: 'success', error_str: null, error_information: { error_code: '', error_message: '' } },
    { status: { code: 1 }, exc_info: 'NoneType: None', response: { status: 'completed', error: null } },
  ]) {
    assert.equal((await entryOf({ request: sent, ...rest })).answer, undefined);
  }
});

test('answers are of one kind if only their ids and numbers differ', () => {
  const kind = (message, status = 400) => kindOfAnswer({ status, message });
  assert.equal(kind('messages.1: no result for toolu_01A'), kind('messages.13: no result for toolu_01B'));
  assert.notEqual(kind('No.'), kind('No.', 404));
  assert.notEqual(kind(`{'message': "It's long"}`), kind(`{'message': "It's empty"}`));
});

test('a failure that is no verdict on the body is named', () => {
  assert.equal(troubleOf({ status: 429 }), 'rate limit or quota (429)');
  assert.equal(troubleOf({ status: 529, message: 'Overloaded' }), 'server error (529)');
  assert.equal(troubleOf({ message: 'socket hang up' }), 'timeout or lost connection');
  assert.equal(troubleOf({ status: 400, message: 'unknown field rate_limit' }), undefined);
});

test('a log is read wherever its first line is cut', async () => {
  for (const prefix of ['', '09:14:02 INFO ']) {
    const line = prefix + JSON.stringify({ request: sent });
    for (let at = 1; at < line.length; at++) {
      for (const cut of [line.slice(0, at), line.slice(at)]) {
        const { entries } = await readText([cut, line, line, line].join('\n'));
        assert.ok(entries.filter(({ fault }) => !fault).length >= 3, cut);
      }
    }
  }
});
