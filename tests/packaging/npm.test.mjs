// Installs the packed package in a tiny project, and runs it in each runtime and through each bundler, unconfigured.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import { chromium } from 'playwright-core';
import { publint } from 'publint';
import * as vite from 'vite';
import webpack from 'webpack';
import { startEditor } from '../cli/harness.mjs';
import { linksOf, pagesIn } from '../docs/pages.mjs';
import { serve } from '../integrations/loopback.mjs';

const EXPECTED = 'invalid-name invalid';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'toolvet-packaging-')));
const project = join(folder, 'project');
const installed = join(project, 'node_modules/toolvet');
let tarball;

const exec = (command, args, cwd = project) =>
  promisify(execFile)(command, args, { cwd, shell: process.platform === 'win32' }).catch((error) =>
    assert.fail(`${error.message}\n${error.stdout}`),
  );
const tool = (name, ...args) => exec(resolve('node_modules/.bin', name), args);

before(async () => {
  // npm 10 runs `prepare` despite --ignore-scripts, which would rebuild dist/ under other tests. So a copy is packed.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync('package.json'));
  const copy = join(folder, 'copy');
  for (const path of [...manifest.files, 'LICENSE', 'README.md']) cpSync(path, join(copy, path), { recursive: true });
  writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest));
  const { stdout } = await exec('npm', ['pack', '--ignore-scripts', '--json'], copy);
  tarball = join(copy, JSON.parse(stdout)[0].filename);
  cpSync('tests/packaging/project', project, { recursive: true });
  await exec('npm', ['install', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund', tarball]);
});

after(() => rmSync(folder, { recursive: true }));

for (const file of ['import.js', 'require.cjs', 'web.js'])
  test(`Node runs ${file}`, async () => assert.equal((await exec('node', [file])).stdout.trim(), EXPECTED));

test('the package has every file that its manual links to', () => {
  const targets = pagesIn(installed).flatMap((page) => linksOf(page).map(({ target }) => target));
  assert.deepEqual(
    targets.filter((target) => !existsSync(join(installed, target))),
    [],
  );
});

test('every entry point gives the same names to import and require', async () => {
  const names = Object.keys(JSON.parse(readFileSync('package.json')).exports).filter((name) => !/\.\w+$/.test(name));
  // LangChain is an optional peer, which this project does without. tests/frameworks loads that entry point.
  for (const name of names.filter((name) => name !== './langchain').map((name) => name.replace('.', 'toolvet'))) {
    writeFileSync(
      join(project, 'both.cjs'),
      `import('${name}').then((esm) => console.log(JSON.stringify([esm, require('${name}')].map((one) => Object.keys(one).sort()))));`,
    );
    const [imported, required] = JSON.parse((await exec('node', ['both.cjs'])).stdout);
    assert.deepEqual(required, imported);
  }
});

test('workerd runs it', async () => {
  // As Wrangler bundles: with the `workerd` condition, and each .wasm file as a module beside the script.
  await esbuild.build({
    absWorkingDir: project,
    entryPoints: ['workerd.js'],
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
    assetNames: '[name]',
    outdir: 'workerd',
  });
  const modules = readdirSync(join(project, 'workerd')).filter((name) => name.endsWith('.wasm'));
  const listed = modules.map((name) => `(name = "${name}", wasm = embed "workerd/${name}"),`).join('\n');
  const config = join(project, 'workerd.capnp');
  writeFileSync(config, readFileSync(config, 'utf8').replace('# The test lists the .wasm files here.', listed));
  const { stdout, stderr } = await tool('workerd', 'test', 'workerd.capnp');
  assert.match(stdout + stderr, new RegExp(`${EXPECTED} ${EXPECTED} 400`));
});

describe('in Chromium', () => {
  let browser;
  before(async () => {
    const onPath = process.env.PATH.split(delimiter).map((path) => join(path, 'chromium'));
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
  });
  after(() => browser?.close());

  /** Opens a page with the files of `root` around it, and gives the first thing that it or its worker logs. */
  async function logOf(t, html, root = project) {
    const { origin } = await serve(t, async (response, { url }) => {
      if (url === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end(html);
      const file = await readFile(join(root, url)).catch(() => '');
      const type = url.endsWith('.wasm') ? 'application/wasm' : 'text/javascript';
      response.writeHead(200, { 'content-type': type }).end(file);
    });
    const page = await browser.newPage();
    t.after(() => page.close());
    const failure = once(page, 'pageerror').then(([error]) => Promise.reject(error));
    const [message] = await Promise.all([Promise.race([page.waitForEvent('console'), failure]), page.goto(origin)]);
    return message.text();
  }

  async function throughVite(t, entry) {
    writeFileSync(join(project, 'index.html'), `<script type="module" src="./${entry}"></script>`);
    await vite.build({ root: project, configFile: false, logLevel: 'error' });
    return logOf(t, readFileSync(join(project, 'dist/index.html')), join(project, 'dist'));
  }

  test('Vite', async (t) => assert.equal(await throughVite(t, 'import.js'), EXPECTED));

  test('Vite, with `toolvet/web`', async (t) => assert.equal(await throughVite(t, 'web.js'), EXPECTED));

  test('a Web Worker', async (t) => assert.equal(await throughVite(t, 'start-worker.js'), EXPECTED));

  for (const entry of ['./import.js', './web.js']) {
    test(`webpack, from ${entry}`, async (t) => {
      const output = { path: join(project, 'webpack') };
      const stats = await promisify(webpack)({ context: project, entry, mode: 'production', output });
      assert.deepEqual(stats.compilation.errors, []);
      assert.equal(await logOf(t, '<script src="/webpack/main.js"></script>'), EXPECTED);
    });
  }

  test('`toolvet/web` says what to do before `init`, and then downloads only what is used', async (t) => {
    assert.match(await throughVite(t, 'web-check.js'), /await init\(\).* \| true \| checker-[\w-]+\.wasm$/);
  });

  test('esbuild', async (t) => {
    await esbuild.build({ absWorkingDir: project, entryPoints: ['import.js'], bundle: true, outdir: 'esbuild' });
    assert.equal(await logOf(t, '<script src="/esbuild/import.js"></script>'), EXPECTED);
  });

  test('script tags', async (t) => {
    const html = `<script src="/node_modules/toolvet/dist/toolvet.global.js"></script>
      <script src="/run.cjs"></script>
      <script type="module">
        import * as calls from '/node_modules/toolvet/dist/esm/calls.js';
        console.log(run(toolvet, calls));
      </script>`;
    assert.equal(await logOf(t, html), EXPECTED);
  });
});

test('the integrations hold no copy of a module', () => {
  for (const file of ['esm/fetch.js', 'cjs/fetch.js', 'esm/eslint.js', 'cjs/eslint.js'])
    assert.ok(statSync(join(installed, 'dist', file)).size < 100_000, file);
});

test('the installed command serves the editor', async (t) => {
  const page = await fetch(await startEditor(t, join(installed, 'dist/cli/main.js')));
  assert.match(await page.text(), /<title>toolvet editor</);
});

test('the package has the notices of what it bundles', () => {
  const notices = readFileSync(join(installed, 'dist/THIRD_PARTY_LICENSES.txt'), 'utf8');
  for (const name of ['jsonc-parser', 'simd-json', 'jsonschema', 'preact', '@codemirror/view', 'yaml'])
    assert.match(notices, new RegExp(`^${name} \\d`, 'm'));
  assert.doesNotMatch(notices, /^(ts-rs|fastrand|syn) \d/m);
});

test('publint has nothing against it', async () => {
  const { messages } = await publint({ pkgDir: installed, pack: false, level: 'warning' });
  assert.deepEqual(messages, []);
});

test('its types resolve everywhere', async () => {
  const flags = ['--profile=node16', '--no-definitely-typed', '--exclude-entrypoints', 'toolvet.global.js'];
  assert.match((await tool('attw', tarball, ...flags)).stdout, /toolvet\/calls/);
});
