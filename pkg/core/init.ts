import { engine } from './engine.js';

/**
 * Compiles the WebAssembly that the program uses, without blocking. The entry points under `toolvet/web` download it
 * here, and need this before their first call. For the others it is optional.
 */
export async function init(): Promise<void> {
  await Promise.all(Array.from(engine.files, (file) => engine.prepare(file)));
}
