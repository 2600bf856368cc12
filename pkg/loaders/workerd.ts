// workerd compiles no bytes at run time, but imports a `.wasm` file as a module.

export const compile = (module: unknown): WebAssembly.Module => module as WebAssembly.Module;

export const compileAsync = async (module: unknown): Promise<WebAssembly.Module> => compile(module);
