// The two things that the splitter of the module expects of JavaScript.
import type { InitOutput } from '../wasm/checker.js';

let functions: WebAssembly.Table | undefined;

/** Instantiates one file of a part. That writes its data into the checker's memory, and its functions into the table. */
export function link(module: WebAssembly.Module, checker: InitOutput): void {
  const shared = checker as unknown as WebAssembly.Exports;
  functions = shared.__indirect_function_table as WebAssembly.Table;
  new WebAssembly.Instance(module, { __wasm_split: shared });
}

/** An export asks for its part when it is first called, and by then the part has been linked. */
export function confirmLinked(callback: number, request: number): void {
  if (!functions) throw new Error('an export was called without its part');
  functions.get(callback)(request, true);
}
