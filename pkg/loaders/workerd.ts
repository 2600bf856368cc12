/** workerd compiles no bytes at run time, but imports a `.wasm` file as a module. */
export const load = (module: unknown): WebAssembly.Module => module as WebAssembly.Module;
