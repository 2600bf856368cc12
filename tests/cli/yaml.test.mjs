import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fix, rules } from 'toolvet';
import { YamlError, YamlSource } from 'toolvet/source/yaml';
import { parse, stringify } from 'yaml';

const add = (path, value) => ({ op: 'add', path, value });
const replace = (path, value) => ({ op: 'replace', path, value });
const remove = (path) => ({ op: 'remove', path });
const move = (from, path) => ({ op: 'move', from, path });

test('the JSON has every digit, the order of the keys, and what aliases and merges stand for', () => {
  const text = 'b: &b { 2: 9223372036854775807, 1: 0x10, f: 1.50 }\nc: { <<: *b, 1: no, ~: 2027-01-02 }\nd:\n';
  const expected =
    '{"b":{"2":9223372036854775807,"1":16,"f":1.50},"c":{"1":"no","~":"2027-01-02","2":9223372036854775807,"f":1.50},"d":null}';
  assert.equal(new YamlSource(text).json, expected);
});

test('what JSON cannot hold is an error with its place', () => {
  for (const [text, start] of [
    ['a: .inf', 3],
    ['a: *gone', 3],
    ['a: &a [*a]', 7],
    ['[1]: a', 0],
    ['a: [', 4],
    ['<<: 1', 0],
  ]) {
    assert.throws(
      () => new YamlSource(text),
      (error) => error instanceof YamlError && error.span.start === start,
      text,
    );
  }
});

test('a pointer leads to its value, through an alias, or else to what encloses it', () => {
  const text = 'a: &a\n  b: [x, "y"] # note\n\nc: *a\n';
  const at = (pointer, { start, end } = new YamlSource(text).locate(pointer)) => text.slice(start, end);
  assert.deepEqual([at('/a'), at('/c/b/1'), at('/a/b/7'), at('/c')], ['b: [x, "y"]', '"y"', '[x, "y"]', '*a']);
});

const EDITS = {
  'a new member follows the indentation': [
    'a:\n    b: 1   # one\n\n# end\n',
    [add('/a/c', { d: ['no'] })],
    'a:\n    b: 1   # one\n    c:\n        d:\n            - "no"\n\n# end\n',
  ],
  'a new value keeps the comment': [
    "a: 'x' # why\nb: >-\n  folded\n  text\n",
    [replace('/a', 'z')],
    'a: z # why\nb: >-\n  folded\n  text\n',
  ],
  'a removed member leaves its comments': [
    '- a: 1 # one\n  # two\n  b: 2\n  c: 3\n',
    [remove('/0/a'), remove('/0/c')],
    '- # one\n  # two\n  b: 2\n',
  ],
  'a renamed key stays in place': [
    'requried: [a] # all\nb: 1\n',
    [move('/requried', '/required')],
    'required: [a] # all\nb: 1\n',
  ],
  'a moved block takes its comments along': [
    'a:\n  b: | # text\n    x\n  c: 1\n',
    [add('/z', {}), move('/a', '/z/a')],
    'z:\n  a:\n    b: | # text\n      x\n    c: 1\n',
  ],
  'items move within an unindented list': [
    'l:\n- a: 1\n  b: 2\n- c\n',
    [move('/l/0', '/l/1'), add('/l/0', [1])],
    'l:\n- - 1\n- c\n- a: 1\n  b: 2\n',
  ],
  'brackets stay brackets': [
    'a: { b: [x, y], c: 1 }\n',
    [remove('/a/b/0'), add('/a/d', { e: 'f, g' })],
    'a: { b: [y], c: 1, d: { e: "f, g" } }\n',
  ],
  'an emptied block becomes brackets': ['a:\n  - 1\nb: {}\n', [remove('/a/0'), add('/b/c', 1)], 'a: []\nb:\n  c: 1\n'],
  'an empty value is filled': ['a:\nb: 1\n', [replace('/a', {})], 'a: {}\nb: 1\n'],
  'a large integer is exact': [
    'a: 1\n',
    [{ ...add('/b', 1e19), json: '10000000000000000001' }],
    'a: 1\nb: 10000000000000000001\n',
  ],
  'one repair of every use is made at the anchor': [
    'a: &a\n  b: 1\nc: *a\nd:\n  <<: *a\n',
    ['a', 'c', 'd'].map((key) => replace(`/${key}/b`, 2)),
    'a: &a\n  b: 2\nc: *a\nd:\n  <<: *a\n',
  ],
  'a repair of one alias makes it a copy': [
    'a: &a\n  b: 1\nc: *a\n',
    [add('/c/d', 2)],
    'a: &a\n  b: 1\nc:\n  b: 1\n  d: 2\n',
  ],
  'a repair of a merged member overrides it': [
    'a: &a { b: 1 }\nc:\n  <<: *a\n',
    [replace('/c/b', 2)],
    'a: &a { b: 1 }\nc:\n  <<: *a\n  b: 2\n',
  ],
};

for (const [name, [text, patch, expected]] of Object.entries(EDITS)) {
  test(name, () => {
    assert.equal(new YamlSource(text).apply(patch), expected);
    assert.equal(new YamlSource(text.replaceAll('\n', '\r\n')).apply(patch), expected.replaceAll('\n', '\r\n'));
  });
}

test('a repair that would change an alias too is refused', () => {
  assert.throws(
    () => new YamlSource('a: &a { b: 1 }\nc: *a\n').apply([replace('/a/b', 2)]),
    /without changing something else/,
  );
});

test("every rule's example is repaired alike in each style of YAML", () => {
  const styles = [{}, { indent: 4, indentSeq: false, lineWidth: 30 }, { collectionStyle: 'flow', lineWidth: 50 }];
  const repaired = rules
    .filter(({ family }) => family !== 'input')
    .map(({ example }) => [JSON.parse(example.input), example.options])
    .map(([value, options]) => [value, fix(value, { ...options, unsafe: true, advice: true })])
    .filter(([, { patch }]) => patch.length > 0);
  assert.ok(repaired.length > 50);
  for (const [value, { patch, output }] of repaired) {
    for (const style of styles) assert.deepEqual(parse(new YamlSource(stringify(value, style)).apply(patch)), output);
  }
});
