import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { callWebhook, webhookRequest } from 'toolvet/calls';
import { z } from 'zod';
import { json, serve } from '../integrations/loopback.mjs';

const parameters = { type: 'object', properties: { title: { type: 'string' } }, required: ['title'] };
const ticket = (endpointUrl, more) => ({
  name: 'open_ticket',
  description: 'Opens one',
  endpointUrl,
  parameters,
  ...more,
});
const args = { title: 'Lamp' };
const noFetch = { fetch: () => assert.fail('nothing may be sent') };

test('the credential wins over a static Authorization, and its token is not in the request', () => {
  const headers = { authorization: 'Basic old', 'X-Desk': '4' };
  const { curl: _, ...request } = webhookRequest(
    ticket('https://example.com/t', { credential: 'desk', headers }),
    args,
  );
  assert.deepEqual(request, {
    url: 'https://example.com/t',
    headers: [
      ['Content-Type', 'application/json'],
      ['X-Desk', '4'],
    ],
    body: '{"title":"Lamp"}',
    credential: 'desk',
    timeoutSeconds: 30,
  });
});

const skip = spawnSync('sh', ['-c', 'command -v curl']).status !== 0 && 'it needs sh and curl';

test('the curl command sends the same request, whatever its texts hold', { skip }, async (t) => {
  const { origin, requests } = await serve(t, json(200, {}));
  const awkward = `it's "$HOME" $(echo a) \`echo b\` \\ ; * !`;
  const tool = ticket(`${origin}/t?a[1]={b,c}&d='$e'`, {
    credential: 'desk',
    headers: { 'X-Note': awkward, 'X-Empty': '' },
  });
  const { curl, body } = webhookRequest(tool, { title: `@${awkward}\n📚` });
  await promisify(execFile)('sh', ['-c', curl], { env: { PATH: process.env.PATH, TOKEN: 'tok en' } });
  const [{ method, url, headers, body: received }] = requests;
  assert.deepEqual([method, origin + url, received], ['POST', tool.endpointUrl, body]);
  assert.deepEqual(
    [headers.authorization, headers['x-note'], headers['x-empty'], headers['content-type']],
    ['Bearer tok en', awkward, '', 'application/json'],
  );
});

test('a call is posted, and its reply parsed', async (t) => {
  const { origin, requests } = await serve(t, json(201, { id: 7 }));
  const reply = await callWebhook(ticket(origin, { credential: 'desk', headers: { 'X-Desk': '4' } }), args, {
    token: 'tok',
  });
  assert.deepEqual(reply, { ok: true, status: 201, output: { id: 7 } });
  const [{ method, headers, body }] = requests;
  assert.deepEqual(
    [method, headers.authorization, headers['x-desk'], body],
    ['POST', 'Bearer tok', '4', '{"title":"Lamp"}'],
  );
});

test('a schema may be Zod, and a name need not be one that Systalink takes', async (t) => {
  const { origin } = await serve(t, json(200, {}));
  const tool = ticket(origin, { name: 'Open a ticket!', parameters: z.object({ title: z.string() }) });
  assert.equal((await callWebhook(tool, args)).status, 200);
  assert.equal((await callWebhook(tool, {})).reason, 'invalid');
});

test('a reply stays text if it is not JSON, or has an integer that would be rounded', async (t) => {
  const { origin } = await serve(t, (response, { body }) => response.end(JSON.parse(body).title));
  for (const title of ['Done', '', '{"id":9007199254740993}'])
    assert.equal((await callWebhook(ticket(origin), { title })).output, title);
});

test('a status outside 2xx is put in the envelope', async (t) => {
  const { origin } = await serve(t, json(404, { error: 'No desk' }));
  assert.deepEqual((await callWebhook(ticket(origin), args)).output, {
    status: 'error',
    status_code: 404,
    body: { error: 'No desk' },
  });
});

test('a redirect is not followed', async (t) => {
  const { origin, requests } = await serve(t, (response) => response.writeHead(307, { location: '/next' }).end());
  assert.equal((await callWebhook(ticket(origin), args)).output.status_code, 307);
  assert.equal(requests.length, 1);
});

test('the timeout covers the headers and the body', async (t) => {
  for (const stall of [() => {}, (response) => response.write('{')]) {
    const { origin } = await serve(t, stall);
    await assert.rejects(callWebhook(ticket(origin, { timeoutSeconds: 0.2 }), args), /within 0.2 seconds/);
  }
});

test("the caller's signal ends the call", async (t) => {
  const controller = new AbortController();
  const { origin } = await serve(t, () => controller.abort());
  await assert.rejects(callWebhook(ticket(origin), args, { signal: controller.signal }), { name: 'AbortError' });
});

test("a reply's size is bounded", async (t) => {
  const { origin } = await serve(t, (response) => response.end('a'.repeat((1 << 20) + 1)));
  await assert.rejects(callWebhook(ticket(origin), args), /larger than 1048576 bytes/);
  assert.equal((await callWebhook(ticket(origin), args, { maxBytes: (1 << 20) + 1 })).status, 200);
});

test('arguments that do not fit are not sent', async () => {
  for (const [given, reason] of [
    [{ title: 4 }, 'invalid'],
    ['{"title":', 'truncated'],
    ['[]', 'invalid'],
  ])
    assert.equal((await callWebhook(ticket('https://example.com'), given, noFetch)).reason, reason);
});

test('a request that is not safe is refused, without quoting a secret', async () => {
  const cases = [
    [ticket('http://example.com/?key=SECRET'), /HTTPS/],
    [ticket('http://localhost.example.com'), /HTTPS/],
    [ticket('ftp://example.com/SECRET'), /not a URL/],
    [ticket('https://me:SECRET@example.com'), /password/],
    [ticket('https://example.com', { headers: { 'X-Key': 'SECRET\r\nHost: a' } }), /X-Key/],
    [ticket('https://example.com', { credential: 'desk' }), /token/],
    [ticket('https://example.com', { credential: 'desk' }), /token/, 'SECRET\n'],
  ];
  for (const [tool, reason, token] of cases)
    await assert.rejects(
      callWebhook(tool, args, { ...noFetch, token }),
      ({ message }) => reason.test(message) && !message.includes('SECRET'),
    );
});
