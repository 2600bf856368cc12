import checkerFile from 'checker.wasm';
import { compile, compileAsync } from '#loader';
import * as glue from '../wasm/checker.js';
import { link } from './link.js';

/** The exports of `src/bindings`, beside the two functions with which `wasm-bindgen`'s glue manages the instance. */
type Exports = typeof glue;
type ArgumentsOf<Export> = Export extends (...args: infer Arguments) => unknown ? Arguments : never;
type ResultOf<Export> = Export extends (...args: never) => infer Result ? Result : never;

/** Calls an export. A trap costs only this call. */
export interface Caller {
  call<Name extends keyof Exports>(name: Name, ...args: ArgumentsOf<Exports[Name]>): ResultOf<Exports[Name]>;
}

interface Instance {
  exports: glue.InitOutput;
  /** The files of parts that have been linked to it. */
  linked: Set<unknown>;
}

/** What an instance may grow to, apart from the room for a cache. */
const LARGEST_MEMORY = 96 << 20;

/** Whether an export threw this by returning it. Anything else was thrown through Rust, which then cleans nothing up. */
const isRefusal = (error: unknown): boolean => String(Object(error).code).startsWith('ERR_TOOLVET_');

/** The checker's module, compiled on the first call. It holds nothing that cannot be sent again. */
class Engine implements Caller {
  /** Wasm memory never shrinks, so an instance that has grown past this many bytes is replaced. */
  largestMemory = LARGEST_MEMORY;
  /** Every file that the program may need. */
  readonly files = new Set<unknown>([checkerFile]);
  readonly #modules = new Map<unknown, WebAssembly.Module>();
  readonly #compiling = new Map<unknown, Promise<WebAssembly.Module>>();
  readonly #exports: Exports = glue;
  /** Unset while there is no instance that can be used. */
  #instance: Instance | undefined;
  #hasStarted = false;
  /** A callback, such as a tokenizer, may call toolvet again. The instance cannot be replaced under the outer call. */
  #runningCalls = 0;
  #isSpent = false;

  get instance(): Instance {
    this.#instance ??= this.#start();
    return this.#instance;
  }

  call<Name extends keyof Exports>(name: Name, ...args: ArgumentsOf<Exports[Name]>): ResultOf<Exports[Name]> {
    const { memory } = this.instance.exports;
    const run = this.#exports[name] as (...args: unknown[]) => ResultOf<Exports[Name]>;
    this.#runningCalls++;
    try {
      return run(...args);
    } catch (cause) {
      if (isRefusal(cause)) throw cause;
      this.#isSpent = true;
      const fault = `toolvet ran out of memory or stack in \`${String(name)}\`, or has a bug`;
      throw new Error(`${fault}. The next call starts afresh. ${cause}`, { cause });
    } finally {
      this.#runningCalls--;
      if (this.#isSpent || memory.buffer.byteLength > this.largestMemory) this.restart();
    }
  }

  /** Replaces the instance, if there is one, and so gives its memory back. */
  restart(): void {
    this.#isSpent = this.#runningCalls > 0;
    if (this.#isSpent || !this.#hasStarted) return;
    this.#instance = undefined;
    this.#instance = this.#start();
  }

  /** Makes the exports whose code is in these files work on the current instance. */
  link(files: readonly unknown[]): void {
    const { exports, linked } = this.instance;
    // Parts share files, and linking one again would reset its data.
    for (const file of files.filter((file) => !linked.has(file))) {
      link(this.#module(file), exports);
      linked.add(file);
    }
  }

  /** Compiles a file without blocking. After a failure, such as a lost download, it can be tried again. */
  async prepare(file: unknown): Promise<void> {
    if (this.#modules.has(file)) return;
    const module = this.#compiling.get(file) ?? compileAsync(file).finally(() => this.#compiling.delete(file));
    this.#compiling.set(file, module);
    this.#modules.set(file, await module);
  }

  #module(file: unknown): WebAssembly.Module {
    const module = this.#modules.get(file) ?? compile(file);
    this.#modules.set(file, module);
    return module;
  }

  #start(): Instance {
    const module = this.#module(checkerFile);
    if (this.#hasStarted) glue.__wbg_reset_state();
    const exports = glue.initSync({ module });
    this.#hasStarted = true;
    return { exports, linked: new Set() };
  }
}

export const engine = /* @__PURE__ */ new Engine();

/**
 * The exports of one part: see `src/bindings/part.rs`.
 *
 * Create it with a `@__PURE__` mark. A bundler then drops a part that the program never calls, with its files, and
 * `init` never hears of it.
 */
export class Part implements Caller {
  readonly #files: readonly unknown[];
  readonly #setUp: (() => void) | undefined;
  #linkedTo: Instance['linked'] | undefined;

  /** @param setUp Runs on each new instance, before any call of this part. */
  constructor(files: readonly unknown[], setUp?: () => void) {
    this.#files = files;
    this.#setUp = setUp;
    for (const file of files) engine.files.add(file);
  }

  call<Name extends keyof Exports>(name: Name, ...args: ArgumentsOf<Exports[Name]>): ResultOf<Exports[Name]> {
    const { linked } = engine.instance;
    if (this.#linkedTo !== linked) {
      engine.link(this.#files);
      this.#setUp?.();
      this.#linkedTo = linked;
    }
    return engine.call(name, ...args);
  }
}
