import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(ROOT, 'dist/cli/main.js');

const { NO_COLOR: _, FORCE_COLOR: __, GITHUB_WORKSPACE: ___, ...ENV } = process.env;

/** A folder with these files, which is a repository of its own, and the command run in it. A value is saved as JSON. */
export function project(t, files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'toolvet-')));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = (name) => join(folder, name);
  const write = (name, contents) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof contents === 'string' || Buffer.isBuffer(contents) ? contents : json(contents));
  };
  for (const [name, contents] of Object.entries({ '.git/HEAD': '', ...files })) write(name, contents);

  /** @param args The arguments, as a list or with spaces between them. */
  function run(args, { env, cwd = '.', ...options } = {}) {
    const list = typeof args === 'string' ? args.split(' ') : args;
    const settings = { encoding: 'utf8', maxBuffer: 1 << 28, env: { ...ENV, ...env }, cwd: path(cwd), ...options };
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...list], settings);
    return { status, stdout, stderr, all: `${stdout}${stderr}` };
  }

  /** Runs with `--format json`. `found` has "file:line:column rule" for each finding. */
  function report(args, options) {
    const [command, ...rest] = typeof args === 'string' ? args.split(' ') : args;
    const result = run([command, '--format=json', ...rest], options);
    const parsed = JSON.parse(result.stdout);
    const findings = parsed.reports.flatMap(({ file, findings }) => findings.map((finding) => ({ file, ...finding })));
    const found = findings.map(
      ({ file, region, rule }) => `${[file, region?.line, region?.column].filter(Boolean).join(':')} ${rule}`,
    );
    return { ...result, ...parsed, findings, found, files: parsed.reports.map(({ file }) => file) };
  }

  const start = (args, env) => spawn(process.execPath, [BIN, ...args], { cwd: folder, env: { ...ENV, ...env } });
  return {
    folder,
    path,
    write,
    read: (name, encoding = 'utf8') => readFileSync(path(name), encoding),
    run,
    report,
    start,
  };
}

/** A project that can import this repository's dependencies. */
export function withPackages(t, files) {
  const made = project(t, files);
  symlinkSync(join(ROOT, 'node_modules'), made.path('node_modules'), 'junction');
  return made;
}

/** The outcome of a process from `start`. */
export async function finished(child) {
  const [stdout, stderr, status] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    new Promise((resolve) => child.on('close', (code, signal) => resolve(code ?? signal))),
  ]);
  return { status, stdout: Buffer.concat(stdout).toString(), stderr: Buffer.concat(stderr).toString() };
}

/** Starts the editor of the command at `bin` on a free port for one test, and gives its address. */
export async function startEditor(t, bin = BIN) {
  const child = spawn(process.execPath, [bin, 'editor', '--port=0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => child.kill());
  for await (const line of createInterface(child.stdout)) return /http:\S+/.exec(line)[0];
  throw new Error('The editor did not start.');
}

export const json = (value) => `${JSON.stringify(value, undefined, 2)}\n`;

export const tool = (name, properties = {}) => ({
  name,
  description: 'Does it.',
  inputSchema: { type: 'object', properties },
});

/** Fine everywhere. */
export const GOOD = [tool('find_book')];

/** `missing-items` at OpenAI, with a safe fix. */
export const BAD = [tool('renew', { loans: { type: 'array' } })];

/** `missing-items` and `unanswered-call`. A request with tools and calls is checked by the module with a validator. */
export const STUCK = {
  model: 'gpt-5',
  tools: [{ type: 'function', function: { name: 'renew', parameters: BAD[0].inputSchema } }],
  messages: [
    { role: 'assistant', tool_calls: [{ id: 'a', type: 'function', function: { name: 'renew', arguments: '{}' } }] },
  ],
};

/** `default-mismatch`, a warning. */
export const DOUBTFUL = [tool('list', { limit: { type: 'integer', default: 'ten' } })];

/** `orphan-result`, with a safe fix. */
export const orphaned = (id = 'call_1') => ({
  model: 'gpt-5',
  messages: [
    { role: 'user', content: 'Is it in?' },
    { role: 'tool', tool_call_id: id, content: 'Shelf 4' },
  ],
});
