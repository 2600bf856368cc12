// The sizes of the modules and of the bundles.
import { readdirSync, readFileSync } from 'node:fs';
import { bundle, kilobytesGzipped, PROGRAMS } from './bundles.mjs';

console.log('\n| Module | Gzipped |\n|---|--:|');
for (const name of readdirSync('dist/wasm')) {
  const size = kilobytesGzipped(readFileSync(`dist/wasm/${name}`));
  if (size > 1) console.log(`| \`${name}\` | ${size} KB |`);
}

console.log('\n| A Vite bundle that imports | Gzipped |\n|---|--:|');
for (const [name, imports] of Object.entries(PROGRAMS)) {
  console.log(`| ${name} | ${kilobytesGzipped(await bundle(imports))} KB |`);
}
