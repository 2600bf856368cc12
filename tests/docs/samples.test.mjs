// Follows each page of the manual from top to bottom in a project of its own, as a reader would.
// CONTRIBUTING.md says how to write a sample.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, describe, test } from 'node:test';
import { transformSync } from 'esbuild';
import { serve } from '../integrations/loopback.mjs';
import { blocksOf, pagesIn } from './pages.mjs';
import { providersFor } from './providers.mjs';

/** The commands that install and build, which tests/packaging and CI itself run. */
const SET_UP = /^(?:npm|cargo|git) /;
const SHELL_FUNCTIONS = 'toolvet() { node "$TOOLVET" "$@"; }; npx() { "$@"; }; exec 2>&1';
const KEYS = ['OPENAI', 'ANTHROPIC', 'GEMINI', 'GOOGLE_GENERATIVE_AI', 'OPENROUTER'].map((name) => `${name}_API_KEY`);

// Inside the package, where its own name and its dependencies resolve.
mkdirSync('target', { recursive: true });
const root = resolve(mkdtempSync('target/docs-'));
after(() => rmSync(root, { recursive: true }));

/** A new folder with the files that the manual names. `run` runs a program there, with no variable of the user's. */
function newProject(origin) {
  const folder = mkdtempSync(join(root, 'page-'));
  cpSync('tests/docs/project', folder, { recursive: true });
  for (const name of ['request.json', 'tools.json', 'gateway.jsonl']) cpSync(`examples/${name}`, join(folder, name));
  const env = {
    ...Object.fromEntries(KEYS.map((name) => [name, 'unused'])),
    PATH: resolve('node_modules/.bin') + delimiter + process.env.PATH,
    TOOLVET: resolve('dist/cli/main.js'),
    SCRIPTED_ORIGIN: origin,
    NODE_OPTIONS: `--import=${new URL('to-loopback.mjs', import.meta.url)}`,
  };
  return {
    write(name, contents) {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, contents);
      return path;
    },
    async run(program, ...args) {
      const child = spawn(program, args, { cwd: folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
      const [stdout, stderr, [status]] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, 'close'),
      ]);
      return { status, stdout, stderr };
    },
  };
}

/** `…` in what is shown stands for any text. */
function assertPrinted(printed, shown) {
  const pieces = shown.split('…').map((piece) => piece.trim().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  assert.match(printed.trim(), new RegExp(`^${pieces.join('.*')}$`, 's'));
}

/** Runs a command, which may exit with 1 only for what it has found in its input. */
async function runCommand(project, command) {
  const { status, stdout } = await project.run('sh', '-c', `${SHELL_FUNCTIONS}\n${command}`);
  assert.ok(status === 0 || (status === 1 && /\d (?:error|warning|repair)/.test(stdout)), `${command}\n${stdout}`);
  return stdout;
}

async function runProgram(project, { language, code, output, file, line }) {
  const program = language === 'ts' ? transformSync(code, { loader: 'ts' }).code : code;
  const path = project.write(join(dirname(file ?? '.'), `line-${line}.mjs`), program);
  const { status, stdout, stderr } = await project.run(process.execPath, path);
  assert.equal(status, 0, stderr);
  const comments = [...code.matchAll(/console\.log\(.*\);\s+\/\/ (.*)/g)].map(([, comment]) => comment);
  const shown = output ?? comments.join('\n');
  // A sample that prints only what the model said promises nothing.
  if (shown !== '') assertPrinted(stdout, shown);
}

const RUNNERS = {
  js: runProgram,
  ts: runProgram,
  async sh(project, { code }) {
    const commands = code.split('\n').filter((line) => line !== '' && !SET_UP.test(line));
    for (const command of commands) await runCommand(project, command);
  },
  async console(project, { code }) {
    for (const step of code.split(/^\$ /m).slice(1)) {
      const [command, ...shown] = step.split('\n');
      assertPrinted(await runCommand(project, command), shown.join('\n'));
    }
  },
  async yaml(project, { code }) {
    for (const [, command] of code.matchAll(/run: (npx toolvet .*)/g)) await runCommand(project, command);
  },
};

const typeScriptFiles = [];

describe('the samples', { concurrency: 2 }, () => {
  for (const page of pagesIn('.')) {
    const blocks = blocksOf(page).filter(({ language, file }) => file || language in RUNNERS);
    if (blocks.length === 0) continue;
    test(page.path, { concurrency: 1 }, async (t) => {
      const { origin } = await serve(t, providersFor(page.path));
      const project = newProject(origin);
      for (const block of blocks) {
        const { language, code, file, line } = block;
        const path = project.write(file ?? `line-${line}.${language}`, code);
        if (language === 'ts') typeScriptFiles.push(path);
        if (language in RUNNERS) await t.test(`${page.path}:${line}`, () => RUNNERS[language](project, block));
      }
    });
  }
});

test('the TypeScript samples compile', async () => {
  const flags = ['--ignoreConfig', '--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node'];
  const tsc = [resolve('node_modules/typescript/bin/tsc'), ...flags, ...typeScriptFiles];
  const { status, stdout } = await newProject().run(process.execPath, ...tsc);
  assert.deepEqual({ status, stdout }, { status: 0, stdout: '' });
});
