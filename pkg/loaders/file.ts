// The command reads a module from disk, which starts faster than decoding it.
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';

export function compile(name: unknown): WebAssembly.Module {
  // Most runs call few functions, and are over before optimizing one would pay. Node would wait for that at its exit.
  setFlagsFromString('--wasm-lazy-validation --wasm-tiering-budget=30000000');
  return new WebAssembly.Module(readFileSync(new URL(`../wasm/${name}`, import.meta.url)));
}

export const compileAsync = async (name: unknown): Promise<WebAssembly.Module> => compile(name);
