import { readFileSync } from 'node:fs';

/** The command reads the module from disk, which starts faster than decoding it. */
export const load = (name: unknown): WebAssembly.Module =>
  new WebAssembly.Module(readFileSync(new URL(`../${name}`, import.meta.url)));
