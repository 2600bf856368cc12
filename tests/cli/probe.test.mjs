import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { check, explain } from 'toolvet';
import { finished, project, tool } from './harness.mjs';

const KEY = 'plainwordsthatareakey';

/** A server on loopback. `answer` gives a refusal's words, or a status with headers, or nothing to accept. */
async function serve(t, answer, path = '/v1/chat/completions') {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()));
    requests.push({ body, headers: request.headers });
    const given = answer(body, requests.length);
    const {
      status = 200,
      headers,
      message,
    } = typeof given === 'string' ? { status: 400, message: given } : { ...given };
    response.writeHead(status, headers).end(JSON.stringify(status === 200 ? {} : { error: { message } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const { start, read, path: inFolder } = project(t);
  const url = `http://127.0.0.1:${server.address().port}${path}`;
  const probe = (...flags) =>
    finished(start(['probe', url, '--model', 'small', '--key-env', 'PROBE_KEY', ...flags], { PROBE_KEY: KEY }));
  return { requests, probe, url, inFolder, table: () => JSON.parse(read('toolvet.table.json')) };
}

function hiddenRules({ tools, max_tokens }) {
  const functions = tools.map((tool) => tool.function);
  const text = JSON.stringify(functions);
  if (max_tokens) return 'E1: use max_completion_tokens';
  if (functions.length > 37) return 'E2: too many functions';
  if (functions.some(({ name }) => name.length > 41)) return 'E3: the name is too long';
  if (functions.some(({ name }) => /[ .]/.test(name))) return `E4: bad name, sent with ${KEY}`;
  if (text.includes('{"type":"array"}')) return 'E5: an array needs items';
  if (functions[0].strict && text.includes('multipleOf')) return 'E6: strict cannot multiply';
  // Its twin is refused too, so a lookahead proves nothing.
  if (text.includes('"pattern":"^A') || text.includes('(?=')) return 'E7: no such pattern';
  if (text.includes('uniqueItems')) return { status: 500, headers: { 'retry-after': '0' }, message: 'E8: down' };
}

test('a probe finds the hidden rules of a server, and no others', async (t) => {
  const { probe, table, requests, url } = await serve(t, hiddenRules);
  const { status, stdout, stderr } = await probe('--yes');
  assert.equal(status, 0, stderr);
  const { rows } = table();
  assert.deepEqual(
    rows.map(({ rule, max, keywords, schemas }) => [rule, max ?? keywords, schemas].filter(Boolean).join(' ')),
    [
      'invalid-name',
      'invalid-name',
      'missing-items tools',
      'unsupported-keyword multipleOf strict',
      'long-name 41',
      'too-many-tools 37',
    ],
  );
  assert.match(stdout, /Switched off.*\n(?: {2}.*\n)* {2}orphan-result/);
  assert.match(stdout, /Not settled:[\s\S]*lookahead: the valid request was not taken[\s\S]*uniqueItems`: HTTP 500/);
  assert.ok(new Set(requests.map(({ body }) => JSON.stringify(body))).size <= Number(/at most (\d+)/.exec(stderr)[1]));
  assert.ok(requests.slice(1).every(({ body }) => body.max_completion_tokens === 1));
  assert.ok(requests.every(({ headers }) => headers.authorization === `Bearer ${KEY}`));
  assert.ok(![stdout, stderr, JSON.stringify(table())].join().includes(KEY));

  // The table gives the server's own verdict on what was sent, and knows its words.
  const options = { url, tables: [table()] };
  for (const { body } of requests) {
    const answer = hiddenRules(body);
    if (answer === undefined || /^E[2-6]/.test(answer))
      assert.equal(check(body, options).ok, !answer, JSON.stringify(body));
  }
  assert.equal(explain('400 E5: an array needs items', undefined, options)[0].rule, 'missing-items');
});

test('with --provider, the table builds on the built-in one', async (t) => {
  const { probe, table, requests } = await serve(t, ({ tools }) => (tools.length > 37 ? 'too many' : undefined));
  assert.equal((await probe('--yes', '--provider', 'lamacpp')).status, 2);
  assert.equal(requests.length, 0);

  const { status, stdout, stderr } = await probe('--yes', '--provider', 'llamacpp');
  assert.equal(status, 0, stderr);
  assert.match(stdout, /The built-in table for llama.cpp disagrees/);
  const options = { provider: 'probed', tables: [table()] };
  for (const { body } of requests) assert.equal(check(body, options).ok, body.tools.length <= 37, JSON.stringify(body));
  // No trial has this pattern, so only the built-in table knows of it.
  const schema = { type: 'object', properties: { isbn: { type: 'string', pattern: '^\\d{13}$' } } };
  assert.equal(check(schema, options).findings[0].rule, 'pattern-beyond-grammar');
  assert.match(stdout, /Lowered to a warning.*\n(?: {2}.*\n)* {2}dangling-ref/);
  assert.ok(!Object.values(table().rules).includes('off'));
});

test("a probe finds what a text-only llama.cpp refuses, and keeps the warnings and a team's limit", async (t) => {
  const failing = (message) => ({ status: 500, headers: { 'retry-after': '0' }, message });
  const { probe, table } = await serve(t, (body) => {
    const text = JSON.stringify(body);
    if (/"pattern":"[^^]/.test(text)) return "Pattern must start with '^' and end with '$'";
    if (text.includes('image_url')) return failing('image input is not supported - hint: provide the mmproj');
    if (text.includes('input_audio')) return failing('out of memory');
  });
  const { stdout } = await probe('--yes', '--provider', 'llamacpp');
  assert.deepEqual(
    table().rows.map(({ rule, kinds = '' }) => `${rule}${kinds}`),
    ['pattern-beyond-grammar', 'unsupported-mediaimage'],
  );
  assert.match(stdout, /Not settled:\n {2}a sound: HTTP 500/);
  const found = (input, tables = [table()]) =>
    check(input, { provider: 'probed', tables }).findings.map(({ severity, rule }) => `${severity} ${rule}`);
  const withPattern = (pattern) => ({ type: 'object', properties: { a: { type: 'string', pattern } } });
  assert.deepEqual(found(withPattern('a+')), ['error pattern-beyond-grammar']);
  assert.deepEqual(found(withPattern('^\\d$')), ['warning pattern-beyond-grammar']);
  assert.deepEqual(found([tool('search'), tool('search')]), ['warning duplicate-name']);
  const team = { version: 1, provider: 'llamacpp', rules: { 'long-name': { max: 12 } } };
  assert.deepEqual(found([tool('find_book_by_title')], [team, table()]), ['error long-name']);
  assert.deepEqual(found([tool('find_book_by_title')], [table(), team]), ['error long-name']);
});

test('every API can be probed', async (t) => {
  const paths = ['/v1/responses', '/v1/messages', '/v1beta/models/small:generateContent', '/model/small/converse'];
  for (const path of paths) {
    const refuses = (body) => (/"a{30}/.test(JSON.stringify(body)) ? 'too long' : undefined);
    const { probe, table } = await serve(t, refuses, path);
    const { status, stderr } = await probe('--yes');
    assert.equal(status, 0, stderr);
    assert.deepEqual(
      table().rows.map(({ rule, max }) => [rule, max]),
      [['long-name', 29]],
      path,
    );
  }
});

test('nothing is sent without a yes, or where the key would not be safe', async (t) => {
  const { probe, requests } = await serve(t, () => undefined);
  assert.match((await probe()).stderr, /at most \d+ made-up requests[\s\S]*--yes/);
  assert.equal(requests.length, 0);
  const { run } = project(t);
  assert.match(run('probe http://llm.example/v1/chat/completions -m small').stderr, /without HTTPS/);
  assert.doesNotMatch(run(`probe https://llm.example/v1/responses -m small --key-env ${KEY}`).stderr, new RegExp(KEY));
});

test('a redirect is not followed', async (t) => {
  const { probe, requests } = await serve(t, () => ({ status: 307, headers: { location: '/elsewhere' } }));
  assert.match((await probe('--yes')).stderr, /redirects/);
  assert.equal(requests.length, 1);
});

test('a 429 is tried again, a 401 stops the probe, and the next run carries on', async (t) => {
  const answers = { 5: { status: 429, headers: { 'retry-after': '0' } }, 20: { status: 401, message: 'expired' } };
  const { probe, table, requests, inFolder } = await serve(t, (_, number) => answers[number]);
  assert.equal((await probe('--yes')).status, 2);
  assert.deepEqual([requests.length, requests[5].body], [20, requests[4].body]);
  assert.equal(existsSync(inFolder('toolvet.table.json')), false);
  assert.equal((await probe('--yes')).status, 0);
  assert.deepEqual(requests[20].body, requests[19].body);
  assert.deepEqual(table().rows, []);
  assert.equal(existsSync(inFolder('toolvet.table.json.progress')), false);
});
