import { dirname, resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { EDITOR_POLICY } from '../pkg/cli/editor-policy.ts';

const WORKER_QUERY = '?worker&url';

/**
 * Builds the worker together with the page, so that both load one copy of toolvet. The page needs its own secret finder,
 * since a tab that is closing cannot wait for the worker before it saves.
 */
const workerAsChunk: Plugin = {
  name: 'worker-as-chunk',
  apply: 'build',
  enforce: 'pre',
  resolveId(source, importer) {
    if (!importer || !source.endsWith(WORKER_QUERY)) return undefined;
    return `\0worker:${resolve(dirname(importer), source.slice(0, -WORKER_QUERY.length))}`;
  },
  load(id) {
    if (!id.startsWith('\0worker:')) return undefined;
    const chunk = this.emitFile({ type: 'chunk', id: id.slice('\0worker:'.length), name: 'worker' });
    return `export default import.meta.ROLLUP_FILE_URL_${chunk};`;
  },
};

export default defineConfig({
  base: './',
  // The worker imports `toolvet/calls` on demand, which only a module can do.
  worker: { format: 'es' },
  build: {
    outDir: '../dist/editor',
    emptyOutDir: true,
    modulePreload: false,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 5000,
  },
  plugins: [
    workerAsChunk,
    {
      name: 'content-security-policy',
      // The development server needs inline styles and a socket.
      apply: 'build',
      transformIndexHtml: () => [
        { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: EDITOR_POLICY } },
      ],
    },
  ],
});
