// Builds the npm package into dist/. With --js, keeps the wasm modules that are there.
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { buildWasm } from './build-wasm.mjs';
import { writeNotices } from './notices.mjs';
import { run } from './toolchain.mjs';

const require = createRequire(import.meta.url);
const { dependencies = {}, peerDependencies = {} } = require('../package.json');
const entries = (...names) => names.map((name) => `pkg/${name}.ts`);

/** Gives each build its own way of getting a module: see pkg/loaders. */
const loader = (name) => ({
  name: 'loader',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^#loader$/ }, () => ({ path: join(process.cwd(), `pkg/loaders/${name}.ts`) }));
    onResolve({ filter: /\.wasm$/ }, ({ path }) =>
      name === 'workerd' ? { path: `../${path}`, external: true } : { path, namespace: 'wasm' },
    );
    onLoad({ filter: /./, namespace: 'wasm' }, ({ path }) =>
      name === 'file'
        ? { contents: path, loader: 'text' }
        : { contents: readFileSync(join('dist', path)), loader: 'base64' },
    );
  },
});

/** dist/cjs has a package.json of its own, inside which the package's name means nothing if it is linked. */
const siblings = {
  name: 'siblings',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^toolvet(\/|$)/ }, ({ path }) => ({
      path: `./${path.split('/')[1] ?? 'index'}.js`,
      external: true,
    })),
};

const shared = {
  bundle: true,
  target: 'es2022',
  platform: 'neutral',
  mainFields: ['module', 'main'],
  metafile: true,
  external: ['node:*', ...Object.keys(dependencies), ...Object.keys(peerDependencies)],
  logLevel: 'warning',
};
// One entry point reaches another through the package's own name, so that no two hold a copy of a module.
const library = { ...shared, external: [...shared.external, 'toolvet'], plugins: [loader('inline')] };

const modules = entries('index', 'calls', 'source', 'fetch', 'eslint');

if (!process.argv.includes('--js')) buildWasm();
for (const name of readdirSync('dist').filter((name) => !name.endsWith('.wasm')))
  rmSync(join('dist', name), { recursive: true });

const bundles = await Promise.all([
  build({ ...library, entryPoints: modules, format: 'esm', outdir: 'dist/esm' }),
  build({ ...library, entryPoints: modules, format: 'cjs', outdir: 'dist/cjs', plugins: [loader('inline'), siblings] }),
  build({
    ...library,
    entryPoints: entries('index', 'calls'),
    format: 'esm',
    outdir: 'dist/workerd',
    plugins: [loader('workerd')],
  }),
  build({
    ...library,
    entryPoints: entries('index'),
    format: 'iife',
    globalName: 'toolvet',
    minify: true,
    outfile: 'dist/toolvet.global.js',
  }),
]);
writeNotices(bundles.flatMap(({ metafile }) => metafile ?? []));

run(process.execPath, [join(dirname(require.resolve('typescript/package.json')), 'bin/tsc')]);
cpSync('dist/esm', 'dist/cjs', {
  recursive: true,
  filter: (path) => path.endsWith('.d.ts') || statSync(path).isDirectory(),
});
writeFileSync('dist/cjs/package.json', '{ "type": "commonjs" }\n');
