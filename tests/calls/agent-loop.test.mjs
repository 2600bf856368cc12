import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

test('the example runs a whole agent loop', () => {
  const output = execFileSync(process.execPath, ['examples/agent-loop.mjs'], { encoding: 'utf8' });
  assert.match(output, /^converted: .*library_renew/m);
  assert.match(
    output,
    /^retry: .*weeks.*4.*\ncall: library\.renew \{"loan":"L-17","weeks":4\}\nanswer: It is now due in 28 days\.\n$/ms,
  );
});
