// Patching a text loses nothing that was written in it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fix, rules } from 'toolvet';
import { JsonSource } from 'toolvet/source';
import { YamlSource } from 'toolvet/source/yaml';
import { stringify } from 'yaml';

const FORMATS = {
  JSONC: { mark: '//', write: (value) => JSON.stringify(value, undefined, 2), comments: true },
  'block YAML': {
    mark: '#',
    write: (value) => stringify(value, { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true }),
  },
  'flow YAML': { mark: '#', write: (value) => JSON.stringify(value, undefined, 2) },
};
const read = ({ comments }, text) => (comments ? new JsonSource(text, { comments }) : new YamlSource(text));
const notesIn = (text) => text.match(/note\d+/g).sort();

for (const [name, format] of Object.entries(FORMATS)) {
  test(`the repairs of every rule's example keep each comment of ${name} once`, () => {
    let repaired = 0;
    for (const { name: rule, example } of rules.filter(({ family }) => family !== 'input')) {
      const value = JSON.parse(example.input);
      const { patch, output } = fix(value, { ...example.options, unsafe: true, advice: true });
      if (patch.length === 0) continue;
      repaired++;
      const lines = format.write(value).trimEnd().split('\n');
      const text = lines.map((line, i) => `${line} ${format.mark} note${i}\n`).join('');
      const patched = read(format, text).apply(patch);
      assert.deepEqual(notesIn(patched), notesIn(text), `${rule}:\n${patched}`);
      assert.deepEqual(JSON.parse(read(format, patched).json), output, rule);
    }
    assert.ok(repaired > 50);
  });
}

test('the comments of a rewritten item stand above what takes its place', () => {
  const patch = [
    { op: 'add', path: '/1', value: { c: 3 } },
    { op: 'remove', path: '/0' },
  ];
  assert.equal(
    new YamlSource('- a: "# no" # one\n  # two\n  b: | # three\n    # no\n- d\n').apply(patch),
    '# one\n# two\n# three\n- c: 3\n- d\n',
  );
  assert.equal(
    new JsonSource('[\n  { "a": "// no", // one\n    "b": /* two */ 2 },\n  4\n]').apply(patch),
    '[\n  // one\n  /* two */\n  { "c": 3 },\n  4\n]',
  );
});

test('comments outlive a replaced root and an emptied block', () => {
  const whole = [{ op: 'replace', path: '', value: 1 }];
  assert.equal(new JsonSource('{ /* one */ }').apply(whole), '/* one */\n1');
  assert.equal(new YamlSource('a: 1 # one\n').apply(whole), '# one\n1\n');
  assert.equal(new YamlSource('a:\n  - 1 # one\n').apply([{ op: 'remove', path: '/a/0' }]), '# one\na: []\n');
});

test('a repeated key beside a repair stays, and is still reported', () => {
  const text = (items) =>
    `{"name":"f","name":"g","parameters":{"type":"object","properties":{"a":{"type":"array"${items}}}}}`;
  const { output, report } = fix(text(''), { provider: 'openai' });
  assert.equal(output, text(',"items":{}'));
  assert.deepEqual(
    report.findings.map(({ rule }) => rule),
    ['duplicate-key'],
  );
});

test('a repair that would drop the first value of a repeated key is not made', () => {
  const inPlace = '[{"role":"tool","tool_call_id":"x","content":"FIRST","content":"SECOND"}]';
  assert.match(fix(inPlace, { provider: 'openai' }).output, /"user".*FIRST.*SECOND/);
  const text = '[{"role":"tool","tool_call_id":"FIRST","tool_call_id":"x","content":"Done."}]';
  const { output, report } = fix(text, { provider: 'openai', unsafe: true });
  assert.equal(output, text);
  assert.deepEqual(
    report.findings.map(({ rule, fix }) => [rule, fix]),
    [
      ['orphan-result', undefined],
      ['duplicate-key', undefined],
    ],
  );
});

test('a compact text is repaired as a patch would repair it, whatever surrounds it', () => {
  const messages =
    '[{"role":"user","content":"caf\\u00e9 \\/","n":1.0},{"role":"tool","tool_call_id":"a","content":"4"}]';
  for (const text of [messages, `${messages}\n`, ` ${messages}`, `\uFEFF${messages}`]) {
    const { output, patch } = fix(text, { provider: 'openai' });
    assert.notEqual(patch.length, 0);
    assert.equal(output, new JsonSource(text).apply(patch));
  }
});
