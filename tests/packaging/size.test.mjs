// The budgets for downloads, in gzipped kilobytes. When one is passed, first look for code that has moved into the
// checker by accident: src/bindings/part.rs says how parts are cut.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { rules } from 'toolvet';
import { bundle, kilobytesGzipped, PROGRAMS } from '../../bench/bundles.mjs';

const CHECKER = 780;
const ANY_MODULE = 850;
const COMMAND = 70;
const BUNDLES = {
  '`check` and `fix`': 800,
  '`check` and `convert`': 890,
  '`check` and `explain`': 890,
  '`trim`': 830,
  '`translate`': 1790,
  '`toolset`': 1970,
  'all of these': 2170,
};

test('each module is within its budget', () => {
  for (const name of readdirSync('dist/wasm')) {
    const size = kilobytesGzipped(readFileSync(`dist/wasm/${name}`));
    assert.ok(size <= (name === 'checker.wasm' ? CHECKER : ANY_MODULE), `${name} has ${size} KB`);
  }
});

test('the file that the command starts with is within its budget', () => {
  const size = kilobytesGzipped(readFileSync('dist/cli/main.js'));
  assert.ok(size <= COMMAND, `it has ${size} KB`);
});

for (const [name, imports] of Object.entries(PROGRAMS)) {
  test(`a bundle of ${name} is within its budget, and has no docs of rules`, async () => {
    const script = await bundle(imports);
    assert.ok(kilobytesGzipped(script) <= BUNDLES[name], `it has ${kilobytesGzipped(script)} KB`);
    assert.deepEqual(
      rules.filter(({ summary }) => script.includes(summary.slice(0, 30))),
      [],
    );
  });
}
