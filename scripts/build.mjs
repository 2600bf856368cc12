// Builds the npm package into dist/. With --js, keeps the wasm modules and their glue. With --quick, does not optimize them.
import { cpSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { build } from 'esbuild';
import { build as buildPage } from 'vite';
import { buildWasm } from './build-wasm.mjs';
import { loaders, writeModuleFiles } from './loaders.mjs';
import { writeNotices } from './notices.mjs';
import { run } from './toolchain.mjs';

const require = createRequire(import.meta.url);
const { dependencies = {}, peerDependencies = {} } = require('../package.json');
const entries = (...names) => names.map((name) => `pkg/${name}.ts`);

/** dist/cjs has a package.json of its own, inside which the package's name means nothing if it is linked. */
const siblings = {
  name: 'siblings',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^toolvet(\/|$)/ }, ({ path }) => ({
      path: `./${path.split('/')[1] ?? 'index'}.js`,
      external: true,
    })),
};

/** These hold state, so each is a file of its own, which all the entry points of a build share. */
const engines = [
  { in: 'pkg/core/engine.ts', out: 'engine' },
  { in: 'pkg/calls/engine.ts', out: 'calls-engine' },
];
const sharedEngines = {
  name: 'shared-engines',
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/engine\.js$/ }, ({ path, resolveDir }) => {
      const engine = engines.find((one) => resolve(one.in) === join(resolveDir, path).replace(/js$/, 'ts'));
      return engine && { path: `./${engine.out}.js`, external: true, sideEffects: false };
    }),
};

const shared = {
  bundle: true,
  target: 'es2022',
  platform: 'neutral',
  mainFields: ['module', 'main'],
  metafile: true,
  external: ['node:*', ...Object.keys(dependencies), ...Object.keys(peerDependencies)],
  logLevel: 'warning',
  // The glue names link.js once for each part.
  logOverride: { 'duplicate-object-key': 'silent' },
};
// One entry point reaches another through the package's own name, so that no two hold a copy of a module.
const library = { ...shared, external: [...shared.external, 'toolvet'], plugins: [loaders.inline, sharedEngines] };

const forWeb = [...entries('index', 'calls', 'history'), ...engines];
/** The entry points that load a module themselves, and so need a build for workerd. */
const withEngines = [...forWeb, ...entries('ai-sdk', 'langchain')];
const modules = [...withEngines, ...entries('source', 'source/yaml', 'fetch', 'eslint')];

/** The rules' documentation and the reader are files of their own, which only the runs that need them load. */
const ownFiles = {
  name: 'own-files',
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/(catalog|reader)\.js$/ }, ({ path, resolveDir }) => {
      const isCommandsOwn = dirname(join(resolveDir, path)) === resolve('pkg/cli');
      return isCommandsOwn ? { path: `./${basename(path)}`, external: true } : undefined;
    }),
};

// The command is one small CommonJS file, because Node starts that sooner than ES modules. What it imports with
// `import()` is set up, and has its dependencies loaded, only on use.
const command = {
  ...shared,
  entryPoints: entries('cli/main', 'cli/catalog', 'cli/reader'),
  platform: 'node',
  format: 'cjs',
  minify: true,
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': 'moduleUrl' },
  banner: { js: "'use strict';const moduleUrl=require('node:url').pathToFileURL(__filename);" },
  outdir: 'dist/cli',
  plugins: [loaders.file, ownFiles],
};

async function writeConfigSchema() {
  const { outputFiles } = await build({
    ...shared,
    entryPoints: entries('cli/config/schema'),
    format: 'esm',
    write: false,
  });
  const { default: schema } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  writeFileSync('dist/config.schema.json', `${JSON.stringify(schema, undefined, 2)}\n`);
}

if (!process.argv.includes('--js')) await buildWasm({ isQuick: process.argv.includes('--quick') });
for (const name of readdirSync('dist').filter((name) => name !== 'wasm'))
  rmSync(join('dist', name), { recursive: true });

const bundles = await Promise.all([
  build(command),
  build({ ...library, entryPoints: modules, format: 'esm', outdir: 'dist/esm' }),
  // Each syntax's parser is a chunk that is loaded on use.
  build({
    ...library,
    entryPoints: entries('reader'),
    format: 'esm',
    outdir: 'dist/esm',
    splitting: true,
    chunkNames: 'reader/[name]-[hash]',
  }),
  build({
    ...library,
    entryPoints: [...modules, ...entries('reader')],
    format: 'cjs',
    outdir: 'dist/cjs',
    plugins: [...library.plugins, siblings],
  }),
  build({
    ...library,
    entryPoints: withEngines,
    format: 'esm',
    outdir: 'dist/workerd',
    plugins: [loaders.workerd, sharedEngines],
  }),
  build({ ...library, entryPoints: forWeb, format: 'esm', outdir: 'dist/web', plugins: [loaders.web, sharedEngines] }),
  build({
    ...library,
    entryPoints: entries('index'),
    format: 'iife',
    globalName: 'toolvet',
    minify: true,
    outfile: 'dist/toolvet.global.js',
    plugins: [loaders.bundled],
  }),
]);
writeModuleFiles();
await writeConfigSchema();
cpSync('providers/table.schema.json', 'dist/table.schema.json');
// The editor imports the package, so it is built after it.
const page = await buildPage({ root: 'www', logLevel: 'warn' });
writeNotices([
  ...bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs)),
  ...page.output.flatMap(({ moduleIds = [] }) => moduleIds.map((id) => relative('.', id).replaceAll(sep, '/'))),
]);

run(process.execPath, [join(dirname(require.resolve('typescript/package.json')), 'bin/tsc')]);
rmSync('dist/esm/cli', { recursive: true });
cpSync('dist/esm', 'dist/cjs', {
  recursive: true,
  filter: (path) => path.endsWith('.d.ts') || statSync(path).isDirectory(),
});
for (const folder of ['cjs', 'cli']) writeFileSync(`dist/${folder}/package.json`, '{ "type": "commonjs" }\n');
