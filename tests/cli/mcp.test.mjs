import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { finished, project, ROOT } from './harness.mjs';
import { answer } from './server.mjs';

const onPosix = { skip: process.platform === 'win32' };
const scripted = (mode) => ['--mcp', '--', process.execPath, join(ROOT, 'tests/cli/server.mjs'), mode];
const real = (name) => [
  '--mcp',
  '--',
  process.execPath,
  join(ROOT, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`),
];

/** The processes that the scripted server recorded and that still run. A zombie only waits to be collected. */
async function survivors(read) {
  const running = () =>
    JSON.parse(read('pids.json')).filter((pid) =>
      /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout.toString()),
    );
  for (let tries = 0; tries < 50 && running().length > 0; tries++) await sleep(100);
  return running();
}

test('the reference servers are listed, checked and converted', (t) => {
  const { run } = project(t);
  const everything = run(['check', ...real('everything')]);
  assert.equal(everything.status, 0);
  assert.match(everything.stdout, /Gemini +MCP\necho +ok[\s\S]*Checked 1 server/);
  const { stdout } = run(['convert', '-p', 'anthropic', ...real('filesystem'), '.']);
  assert.ok(JSON.parse(stdout).some(({ name, input_schema }) => name === 'read_text_file' && input_schema));
});

test("every page is read, a malformed tool is reported, and the server's name counts", (t) => {
  const { report } = project(t);
  const { findings, status } = report(['check', ...scripted('plain')]);
  const places = new Set(findings.map(({ pointer, rule }) => `${pointer.split('/')[2]} ${rule}`));
  assert.equal(status, 1);
  assert.ok(places.has('1 prefixed-name-too-long') && places.has('2 non-object-root'), [...places].join());
  assert.ok(
    report(['check', '--server', 'a', ...scripted('plain')]).findings.every(
      ({ rule }) => rule !== 'prefixed-name-too-long',
    ),
  );
});

test('a server that has only the newer handshake is listed', (t) => {
  const { status, all } = project(t).run(['check', ...scripted('modern')]);
  assert.match(all, /\nfirst +ok/);
  assert.equal(status, 0);
});

test('a server that fails exits with 2 and says why', (t) => {
  const { run } = project(t);
  const crash = "console.error('Bad key: API_KEY=' + 'hunter' + 2); process.exit(3)";
  const expected = [
    [['--mcp', '--', './no-such-server'], /could not be started: no such file/],
    [['--mcp', '--', process.execPath, '-e', crash], /exited with code 3.*\n {2}\| Bad key: API_KEY=\*{7}\n/],
    [scripted('circle'), /go round in a circle/],
    [['--mcp'], /needs a server/],
  ];
  for (const [args, message] of expected) {
    const { status, stderr } = run(['check', ...args]);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test('no process is left after a listing', onPosix, async (t) => {
  const { run, read } = project(t);
  assert.equal(run(['check', ...scripted('stubborn')]).status, 1);
  assert.deepEqual(await survivors(read), []);
});

test('no process is left after a timeout', onPosix, async (t) => {
  const { run, read } = project(t);
  const { status, stderr } = run(['check', '--timeout', '3', ...scripted('silent')]);
  assert.match(stderr, /within 3 seconds/);
  assert.deepEqual([status, await survivors(read)], [2, []]);
});

test('no process is left after an interrupt', onPosix, async (t) => {
  const { start, read, path } = project(t);
  const child = start(['check', ...scripted('silent')]);
  while (child.exitCode === null && !(existsSync(path('pids.json')) && read('pids.json'))) await sleep(20);
  child.kill('SIGINT');
  assert.deepEqual([(await finished(child)).status, await survivors(read)], ['SIGINT', []]);
});

test('a server at a URL is listed with the headers, and neither they nor its path are shown', async (t) => {
  const methods = [];
  const server = createServer(async (request, response) => {
    methods.push(request.method);
    if (request.url === '/silent') return;
    if (request.headers.authorization !== 'Bearer hunter2') return void response.writeHead(401).end();
    const reply = request.method === 'POST' && answer(await json(request));
    const status = reply ? 200 : { POST: 202, DELETE: 200, GET: 405 }[request.method];
    response
      .writeHead(status, { 'content-type': 'application/json', 'mcp-session-id': '1' })
      .end(reply ? JSON.stringify(reply) : '');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const { start } = project(t);
  const check = (path, ...flags) => finished(start(['check', '--mcp', origin + path, ...flags]));

  const listed = await check('/hunter2?key=hunter2', '--header', 'Authorization: Bearer hunter2');
  assert.deepEqual([listed.status, listed.stderr, methods.at(-1)], [1, '', 'DELETE']);
  assert.ok(
    listed.stdout.includes(`--> ${origin} (the-public-library, tool last)`) && !listed.stdout.includes('hunter2'),
  );
  assert.equal((await check('/hunter2')).stderr, `error: ${origin}: it answered with HTTP 401 (see --header)\n`);
  assert.match((await check('/silent', '--timeout', '0.2')).stderr, /within 0\.2 seconds/);
});
