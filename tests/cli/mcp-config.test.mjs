import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { project, ROOT } from './harness.mjs';

const SERVER = join(ROOT, 'tests/cli/server.mjs');
const variable = (name) => ['$', `{${name}}`].join('');

/** It lists one tool, `first`. */
const small = { command: process.execPath, args: [SERVER, 'empty-cursor'] };
const mcpServers = { loans: small, 'the-catalogue': small, old: { command: 'no-such-command', disabled: true } };
const team = { version: 1, provider: 'llamacpp', rules: { 'too-many-tools': { max: 1 }, 'long-name': { max: 16 } } };

test('several servers are checked and converted as the one list that the model gets', (t) => {
  const { report, run } = project(t, {
    'mcp.json': { mcpServers },
    'toolvet.config.json': { provider: 'llamacpp', tables: [team], server: 'unused' },
  });
  const prefixed = report('check --mcp-config mcp.json');
  assert.deepEqual(prefixed.found, ['mcp.json too-many-tools', 'mcp.json:10:5 long-name']);
  assert.equal(prefixed.status, 1);
  assert.match(
    run('check --mcp-config mcp.json --no-prefix').stdout,
    /duplicate-name[\s\S]*from "loans"[\s\S]*from "the-catalogue"/,
  );
  const converted = JSON.parse(run('convert --mcp-config mcp.json --no-config -p anthropic').stdout);
  assert.deepEqual(
    converted.map(({ name }) => name),
    ['loans__first', 'the-catalogue__first'],
  );
});

test('a server gets its variables and its folder, and one that fails is named', (t) => {
  const args = [variable('SCRIPT:-server.mjs'), variable('env:MODE')];
  const script = 'console.error("seen " + process.env.SHELF); process.exit(3)';
  const { run } = project(t, {
    'vscode.json': { servers: { a: { command: process.execPath, args, cwd: join(ROOT, 'tests/cli') } } },
    'dead.json': {
      mcpServers: { a: small, b: { command: process.execPath, args: ['-e', script], env: { SHELF: '4' } } },
    },
    'odd.json': { mcpServers: { a: { args: [] } } },
  });
  assert.equal(run('check --mcp-config vscode.json --env MODE=empty-cursor').status, 0);
  for (const [args, message] of [
    ['vscode.json', /vscode.json:3:5: the variable `MODE` is not set/],
    ['dead.json', /the server "b": it exited with code 3[\s\S]*seen 4/],
    ['odd.json', /odd.json:3:5: a server needs a `command` or a `url`/],
    ['odd.json tools.json', /no other input/],
  ]) {
    const { status, stderr } = run(`check --mcp-config ${args}`);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test('the name that a lone server gives itself counts only where MCP is checked', (t) => {
  const { report } = project(t, { 'team.json': team });
  const rulesFor = (...flags) =>
    report(['check', '--table', 'team.json', ...flags, '--mcp', '--', small.command, ...small.args]).findings.map(
      ({ rule }) => rule,
    );
  assert.deepEqual(rulesFor('-p', 'llamacpp'), []);
  assert.deepEqual(rulesFor('-p', 'llamacpp,mcp'), ['long-name']);
  assert.deepEqual(rulesFor('-p', 'llamacpp', '--server', 'the-catalogue'), ['long-name']);
});
