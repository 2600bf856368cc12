// Runs the required tests of the JSON Schema Test Suite through `read`, where a copy of the suite is at hand.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { toolset } from 'toolvet/calls';

const SUITE = process.env.JSON_SCHEMA_TEST_SUITE ?? '../shared/corpus/json-schema-test-suite';
const DRAFTS = {
  draft7: 'http://json-schema.org/draft-07/schema#',
  'draft2020-12': 'https://json-schema.org/draft/2020-12/schema',
};

/** Why a test is not expected to pass, if it is not. */
function exception(schema, data) {
  if (data === null) return 'null arguments mean {}';
  if (JSON.stringify(schema).includes('//localhost:1234/')) return 'no reference is fetched';
}

for (const [draft, $schema] of Object.entries(DRAFTS)) {
  const folder = `${SUITE}/tests/${draft}`;
  test(`read agrees with the suite on ${draft}`, { skip: !existsSync(folder) && 'no copy of the suite' }, (t) => {
    const [failures, excepted] = [[], {}];
    let passed = 0;
    for (const file of readdirSync(folder).filter((name) => name.endsWith('.json'))) {
      for (const group of JSON.parse(readFileSync(`${folder}/${file}`, 'utf8'))) {
        const parameters = typeof group.schema === 'boolean' ? group.schema : { $schema, ...group.schema };
        const set = toolset([{ name: 'f', parameters }]);
        for (const { description, data, valid } of group.tests) {
          const reason = exception(group.schema, data);
          if (set.read({ name: 'f', arguments: JSON.stringify(data) }).ok === valid) passed++;
          else if (reason) excepted[reason] = (excepted[reason] ?? 0) + 1;
          else failures.push(`${file}: ${group.description}: ${description}`);
        }
      }
    }
    t.diagnostic(`${passed} passed, and these are excepted: ${JSON.stringify(excepted)}`);
    assert.deepEqual(failures, []);
  });
}
