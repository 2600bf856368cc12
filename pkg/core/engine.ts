import { MAX_BYTES } from '../generated/catalog.js';

/** What the module can do. The numbers are those of `dispatch` in `src/wasm`. */
export const Operation = {
  check: 0,
  fix: 1,
  convert: 2,
  measure: 3,
  explain: 4,
  openCalls: 5,
  open: 6,
  join: 7,
  webhook: 8,
  read: 9,
  readText: 10,
  write: 11,
  result: 12,
  outline: 13,
} as const;

const Status = { done: 0, usage: 1, input: 2, evicted: 3 } as const;

/** Wasm memory never shrinks, so an instance that has grown past this is replaced. */
const LARGEST_MEMORY = 96 << 20;

interface Exports {
  memory: WebAssembly.Memory;
  reserve(size: number): number;
  run(operation: number, set: number, a: number, b: number, c: number): number;
  has_replacement(start: number, length: number): number;
  output_address(): number;
  output_length(): number;
}

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder();

/** `TextEncoder` would replace a lone surrogate silently. As an escape, it reaches the rule that reports it. */
const escapeSurrogates = (text: string) => text.replace(/\p{Surrogate}/gu, (half) => JSON.stringify(half).slice(1, -1));

/** One wasm module, compiled on the first call. It holds nothing that cannot be sent again. */
export class Engine {
  readonly #load: () => WebAssembly.Module;
  #module: WebAssembly.Module | undefined;
  #exports: Exports | undefined;
  #address = 0;
  #capacity = 0;
  #isKept = false;

  constructor(load: () => WebAssembly.Module) {
    this.#load = load;
  }

  /** Runs an operation, and returns its output, or `undefined` if toolset `set` is not in the module's cache. */
  run(operation: number, set: number, first: string, second = '', third = ''): string | undefined {
    this.#module ??= this.#load();
    const wasm = this.#exports ?? this.#instantiate(this.#module);
    let status: number;
    let output: string;
    try {
      const a = this.#write(wasm, first, 0);
      const b = this.#write(wasm, second, a);
      status = wasm.run(operation, set, a, b, this.#write(wasm, third, a + b));
      output = decoder.decode(new Uint8Array(wasm.memory.buffer, wasm.output_address() >>> 0, wasm.output_length()));
    } catch (cause) {
      this.#exports = undefined;
      throw new Error('toolvet ran out of memory or stack on this input, or has a bug. The next call starts afresh.', {
        cause,
      });
    }
    this.#dropIfLarge();
    if (status === Status.usage) throw new TypeError(output);
    if (status === Status.input) throw new Error(output);
    return status === Status.done ? output : undefined;
  }

  /** Runs an operation that needs no toolset, and parses its output. */
  call<Answer>(operation: number, first: string, second?: string, third?: string): Answer {
    return JSON.parse(this.run(operation, 0, first, second, third) as string);
  }

  /** Runs operations on one instance, however large the first makes it, so that the second finds what it cached. */
  keepingInstance<Answer>(operations: () => Answer): Answer {
    this.#isKept = true;
    try {
      return operations();
    } finally {
      this.#isKept = false;
      this.#dropIfLarge();
    }
  }

  #dropIfLarge(): void {
    if (!this.#isKept && this.#exports && this.#exports.memory.buffer.byteLength > LARGEST_MEMORY)
      this.#exports = undefined;
  }

  #instantiate(module: WebAssembly.Module): Exports {
    this.#capacity = 0;
    this.#exports = new WebAssembly.Instance(module, { host: { random: Math.random } }).exports as unknown as Exports;
    return this.#exports;
  }

  /** Writes `text` at `offset` in the input buffer, and returns its length in bytes. */
  #write(wasm: Exports, text: string, offset: number): number {
    if (text === '') return 0;
    // The module refuses a text past the limit without reading it, so the rest need not be copied.
    let rest = text.length > MAX_BYTES ? text.slice(0, MAX_BYTES + 4) : text;
    let length = 0;
    for (let room = rest.length + (rest.length >> 4); rest !== ''; room = Math.min(rest.length * 3, MAX_BYTES)) {
      if (offset + length + room > this.#capacity) {
        this.#capacity = offset + length + room + 1024;
        this.#address = wasm.reserve(this.#capacity) >>> 0;
      }
      const free = new Uint8Array(
        wasm.memory.buffer,
        this.#address + offset + length,
        this.#capacity - offset - length,
      );
      const { read, written } = encoder.encodeInto(rest, free);
      length += written;
      rest = length > MAX_BYTES + 4 ? '' : rest.slice(read);
    }
    // Searching the bytes is far quicker than `isWellFormed`, and rules out nearly every text.
    const isIntact = length === text.length || length > MAX_BYTES || !wasm.has_replacement(offset, length);
    return isIntact || text.isWellFormed() ? length : this.#write(wasm, escapeSurrogates(text), offset);
  }
}
