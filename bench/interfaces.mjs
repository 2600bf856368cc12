// The rows for the command, ESLint, `vetFetch` and the native crate.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Linter } from 'eslint';
import plugin from 'toolvet/eslint';
import { vetFetch } from 'toolvet/fetch';
import { rustEnvironment } from '../scripts/toolchain.mjs';
import { chatRequest, history, tools } from './inputs.mjs';
import { isWanted, print, row } from './table.mjs';

const requests = {
  'one tool': JSON.stringify(chatRequest(tools(1))),
  '50 tools and 600 messages': JSON.stringify(chatRequest(tools(50), history(600))),
};

// Loading extra certificates slows Node's own start, which would flatter the ratio.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
const node =
  (...args) =>
  () =>
    spawnSync(process.execPath, args, { env });
const folder = mkdtempSync(join(tmpdir(), 'toolvet-bench-'));
for (let i = 0; i < 1000; i++) writeFileSync(join(folder, `${i}.json`), JSON.stringify(tools(3, i + 1), null, 2));
row(
  'the command, one small file',
  node('dist/cli/main.js', 'check', join(folder, '0.json')),
  '`node -e 0`',
  node('-e', '0'),
  0.67,
);
row('the command, 1,000 such files', node('dist/cli/main.js', 'check', folder), '`node -e 0`', node('-e', '0'));
rmSync(folder, { recursive: true });

for (const count of [1, 500]) {
  const [code, linter] = [`export const tools = ${JSON.stringify(tools(count), null, 2)};`, new Linter()];
  const lint = (config) => () => linter.verify(code, [config]);
  row(
    `ESLint, a module of ${count} tool${count > 1 ? 's' : ''}`,
    lint(plugin.configs.recommended),
    'ESLint with no rule',
    lint({}),
  );
}

for (const [name, body] of Object.entries(requests)) {
  const send = async () => new Response('{}');
  const time = async (fetch) => {
    const start = performance.now();
    for (let i = 0; i < 200; i++) await fetch('https://api.openai.com/v1/chat/completions', { method: 'POST', body });
    return (performance.now() - start) / 200;
  };
  for (const [mode, options] of [
    ['by default', {}],
    ['with `block`', { block: true }],
  ]) {
    const label = `\`vetFetch\` ${mode}, ${name}`;
    if (!isWanted(label)) continue;
    const rounds = [];
    for (let i = 0; i < 10; i++) rounds.push([await time(vetFetch({ fetch: send, ...options })), await time(send)]);
    const [mine, theirs] = [0, 1].map((side) => Math.min(...rounds.map((round) => round[side])));
    print(label, mine, 'a `fetch` that answers at once', theirs);
  }
}

for (const [name, input] of Object.entries(requests)) {
  const label = `native \`check\`, ${name}`;
  if (!isWanted(label)) continue;
  const times = execFileSync('cargo', ['bench', '--quiet', '--bench=native'], { input, env: rustEnvironment() });
  const [mine, theirs] = JSON.parse(times);
  print(label, mine, '`serde_json` into a `Value`', theirs);
}
