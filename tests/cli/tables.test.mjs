import assert from 'node:assert/strict';
import { test } from 'node:test';
import { project, tool } from './harness.mjs';

const CONFIG = 'toolvet.config.json';
const acme = {
  version: 1,
  provider: 'acme',
  title: 'Acme',
  extends: 'compatible',
  rules: { 'long-name': { severity: 'error', max: 12, says: ['E17'] } },
};
const tools = [tool('find_book_by_title', {}), tool('renew_every_loan', {})];

test('--table gives check, convert and explain a provider of your own', (t) => {
  const { run } = project(t, { 'acme.json': acme, 'tools.json': tools });
  const checked = run('check tools.json -p acme --table acme.json');
  assert.equal(checked.status, 1);
  assert.match(checked.stdout, /for Acme: 2 errors/);
  const converted = JSON.parse(run('convert tools.json -p acme --table acme.json').stdout);
  assert.deepEqual(
    converted.map((entry) => entry.function.name.length),
    [12, 12],
  );
  assert.match(run('explain E17 tools.json --table acme.json').stdout, /the wording of Acme/);
  assert.match(run('check tools.json -p acme').stderr, /unknown provider `acme`/);
});

test('a config has tables by path or in place, and its overrides can name their providers', (t) => {
  const { report } = project(t, {
    [CONFIG]: {
      tables: ['tables/acme.json', { version: 1, provider: 'acme', rules: { 'long-name': 'warning' } }],
      provider: 'anthropic',
      overrides: [{ tools: ['find*'], provider: 'acme' }],
    },
    'tables/acme.json': acme,
    'src/tools.json': tools,
  });
  const [{ findings }] = report('check tools.json', { cwd: 'src' }).reports;
  assert.deepEqual(
    findings.map(({ tool, severity, providers }) => [tool, severity, providers]),
    [['find_book_by_title', 'warning', ['acme']]],
  );
});

test('a fault in a table is shown at its line', (t) => {
  const bad = '{ "version": 1, "provider": "openai",\n  "rules": { "long-name": { "max": "40" } } }';
  const { run } = project(t, {
    'bad.json': `// Ours\n${bad}`,
    'inline.json': `{ "tables": [${bad}] }`,
    'a.json': tools,
  });
  const byFlag = run('check a.json --table bad.json');
  assert.equal(byFlag.status, 2);
  assert.match(byFlag.stderr, /^error: bad.json:3:29: expected a whole number/);
  assert.match(run('check a.json --config inline.json').stderr, /^error: inline.json:2:29: expected a whole number/);
  assert.match(run('check a.json --table missing.json').stderr, /^error: missing.json: /);
});

test("a limit on names counts what a server or a namespace puts in front of a tool's", (t) => {
  const short = [tool('find_book')];
  const { report, run } = project(t, {
    [CONFIG]: { tables: [acme], provider: 'acme' },
    'tools.json': short,
    'spaces.json': [{ type: 'namespace', name: 'library', tools: short }],
  });
  const long = (args) => report(`check ${args}`).findings.filter(({ rule }) => rule === 'long-name');
  assert.deepEqual(long('tools.json'), []);
  for (const args of ['tools.json --server library', 'spaces.json']) {
    const [{ severity, message }] = long(args);
    assert.match(`${severity} ${message}`, /^error with "library__" in front, the name is 18 characters/);
  }
  assert.equal(long(`tools.json -p bedrock --server ${'s'.repeat(60)}`)[0].severity, 'warning');
  assert.deepEqual(long(`tools.json -p mcp --server ${'s'.repeat(200)}`), []);
  assert.equal(JSON.parse(run('convert tools.json --server library').stdout)[0].function.name, 'find_book');
});

test('`rules` and `explain` know the tables of the config and of the flags', (t) => {
  const quiet = { version: 1, provider: 'openai', rules: { 'missing-items': 'off' } };
  const { run } = project(t, { [CONFIG]: { tables: [acme] }, 'other.json': { tables: [quiet] }, 'acme.json': acme });
  for (const flags of ['', ' --no-config --table acme.json']) {
    const listed = JSON.parse(run(`rules -p acme -f json${flags}`).stdout);
    assert.match(listed.find(({ name }) => name === 'long-name').rows[0].settings, /12/);
    assert.ok(listed.some(({ name }) => name === 'invalid-json'));
    assert.match(run(`explain long-name -p acme${flags}`).stdout, /error +Acme/);
    assert.match(run(`explain E17 -p acme${flags}`).stdout, /the wording of Acme/);
  }
  assert.match(run('rules -p openai').stdout, /missing-items/);
  assert.doesNotMatch(run('rules -p openai -c other.json').stdout, /missing-items/);
});

test('a change that does not reach the provider of your own is pointed out', (t) => {
  const team = { version: 1, provider: 'llamacpp', rules: { 'long-name': { max: 12 } } };
  const heir = { version: 1, provider: 'acme', extends: 'llamacpp', rules: { 'long-name': 'off' } };
  const stderrOf = (...tables) =>
    project(t, { [CONFIG]: { provider: 'acme', tables }, 'tools.json': tools }).run('check tools.json').stderr;
  assert.match(stderrOf(acme, team), /`llamacpp` had no effect, as `acme` does not extend/);
  assert.match(stderrOf(team, heir), /no effect on long-name, as the later table/);
  assert.equal(stderrOf(heir, team), '');
});
