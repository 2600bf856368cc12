// For `toolvet/web`: a module is a file of its own, which the browser compiles while it downloads.

export function compile(): never {
  throw new Error('`toolvet/web` is not loaded yet: `await init()` after importing it, and before the first call');
}

export const compileAsync = (url: unknown): Promise<WebAssembly.Module> =>
  WebAssembly.compileStreaming(fetch(url as URL));
