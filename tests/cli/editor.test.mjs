import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { GOOD, project, ROOT, startEditor } from './harness.mjs';

test("the page and its worker are served on loopback, with the page's own policy as a header", async (t) => {
  const url = await startEditor(t);
  assert.equal(new URL(url).hostname, '127.0.0.1');
  const page = await fetch(url);
  const policy = page.headers.get('content-security-policy');
  assert.match(policy, /^default-src 'none';/);
  assert.ok((await page.text()).replaceAll('&#39;', "'").includes(`content="${policy}"`));
  assert.equal(page.headers.get('cache-control'), 'no-cache');

  const worker = readdirSync(join(ROOT, 'dist/editor/assets')).find((name) => name.startsWith('worker-'));
  const { headers } = await fetch(`${url}assets/${worker}`, { method: 'HEAD' });
  assert.equal(headers.get('content-security-policy'), policy);
  assert.match(headers.get('content-type'), /^text\/javascript/);
});

test("only the page's files are served", async (t) => {
  const url = await startEditor(t);
  for (const path of ['package.json', '..%2fcli/main.js', 'assets/', '%'])
    assert.equal((await fetch(url + path)).status, 404, path);
});

test('a port that is taken is named, with what to do', async (t) => {
  const url = await startEditor(t);
  const { port } = new URL(url);
  const { status, stdout, stderr } = project(t).run(`editor --port ${port}`);
  assert.deepEqual([status, stdout], [2, '']);
  for (const words of [`port ${port} is taken`, url, '--port N']) assert.ok(stderr.includes(words), stderr);
});

test('a wrong port or a file is refused, and the help has the usual port', (t) => {
  const { run } = project(t);
  const refusals = { '--port=65536': /from 0 to 65535/, '--port=web': /not `web`/, 'tools.json': /only options/ };
  for (const [argument, words] of Object.entries(refusals)) {
    const { status, stderr } = run(['editor', argument]);
    assert.equal(status, 2);
    assert.match(stderr, words);
  }
  assert.match(run('editor --help').stdout, /--port N .*default: 8658/);
});

test('`check` does not load the server', (t) => {
  const { run } = project(t, { 'tools.json': GOOD });
  const { status, stderr } = run('check tools.json', { env: { NODE_DEBUG: 'module' } });
  assert.equal(status, 0);
  assert.match(stderr, /node:util/);
  assert.doesNotMatch(stderr, /sirv|node:http/);
});
