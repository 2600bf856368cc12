// The command reads a module from disk, which starts faster than decoding it.
import { readFileSync } from 'node:fs';

export const compile = (name: unknown): WebAssembly.Module =>
  new WebAssembly.Module(readFileSync(new URL(`../wasm/${name}`, import.meta.url)));

export const compileAsync = async (name: unknown): Promise<WebAssembly.Module> => compile(name);
