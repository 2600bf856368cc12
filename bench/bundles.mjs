// What a browser downloads for the usual ways of using toolvet.
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

/** For each program, the names that it imports from each entry point. */
export const PROGRAMS = {
  '`check` and `fix`': { '': 'check, fix' },
  '`check` and `convert`': { '': 'check, convert' },
  '`check` and `explain`': { '': 'check, explain' },
  '`trim`': { '/history': 'trim' },
  '`translate`': { '/history': 'translate' },
  '`toolset`': { '/calls': 'toolset' },
  'all of these': { '': 'check, fix, convert, explain', '/calls': 'toolset', '/history': 'translate, trim' },
};

export const kilobytesGzipped = (content) => Math.round(gzipSync(content, { level: 9 }).length / 1000);

/** The script that Vite makes of a program. */
export async function bundle(imports) {
  const root = mkdtempSync(join(tmpdir(), 'toolvet-bundle-'));
  try {
    mkdirSync(join(root, 'node_modules'));
    symlinkSync(process.cwd(), join(root, 'node_modules/toolvet'), 'junction');
    const lines = Object.entries(imports).map(([entry, names]) => `import { ${names} } from 'toolvet${entry}';`);
    const input = join(root, 'program.js');
    writeFileSync(input, [...lines, `console.log(${Object.values(imports).join(', ')});`].join('\n'));
    const options = { write: false, rollupOptions: { input } };
    const { output } = await build({ root, configFile: false, logLevel: 'error', build: options });
    return output[0].code;
  } finally {
    rmSync(root, { recursive: true });
  }
}
