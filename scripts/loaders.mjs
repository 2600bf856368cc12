// Gives each build its own way of getting the WebAssembly: a file of pkg/loaders, and what an import of a `.wasm` is.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { deflateRawSync } from 'node:zlib';

const base64Of = (name) => deflateRawSync(readFileSync(join('dist/wasm', name)), { level: 9 }).toString('base64');

/** @param importOf Where the built code imports a `.wasm` from. Without it, `textOf` gives a string to bundle. */
const loader = (source, { importOf, textOf }) => ({
  name: 'loader',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^#loader$/ }, () => ({ path: resolve(`pkg/loaders/${source}.ts`) }));
    onResolve({ filter: /\.wasm$/ }, ({ path }) =>
      importOf ? { path: importOf(path), external: true, sideEffects: false } : { path, namespace: 'wasm' },
    );
    onLoad({ filter: /./, namespace: 'wasm' }, ({ path }) => ({ contents: textOf(path), loader: 'text' }));
  },
});

/** A file of its own for each module, so that entry points share it and a bundler can drop it. */
const ownFile = (name) => `./modules/${name}.js`;

export const loaders = {
  inline: loader('inline', { importOf: ownFile }),
  bundled: loader('inline', { textOf: base64Of }),
  web: loader('web', { importOf: ownFile }),
  workerd: loader('workerd', { importOf: (name) => `../wasm/${name}` }),
  file: loader('file', { textOf: (name) => name }),
};

/** Writes the files that `ownFile` names. */
export function writeModuleFiles() {
  for (const name of readdirSync('dist/wasm')) {
    const base64 = JSON.stringify(base64Of(name));
    const sources = {
      esm: `export default ${base64};`,
      cjs: `module.exports = ${base64};`,
      // Bundlers know this form, and copy the file.
      web: `export default /* @__PURE__ */ new URL('../../wasm/${name}', import.meta.url);`,
    };
    for (const [build, source] of Object.entries(sources)) {
      mkdirSync(join('dist', build, 'modules'), { recursive: true });
      writeFileSync(join('dist', build, ownFile(name)), `${source}\n`);
    }
  }
}
