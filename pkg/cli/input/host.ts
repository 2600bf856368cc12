// A module that is checked runs in this process. It must not read its input, write in its report, or end it unnoticed.
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Exit, Failure, reasonOf } from '../failure.js';
import { printFailure } from '../terminal/output.js';
import { count } from '../terminal/text.js';
import { loaderFor } from './code.js';
import { expiryAfter } from './deadline.js';
import { displayName } from './paths.js';

/** How long a module that is never idle gets to finish starting. */
const STARTING_SECONDS = 3;

export class Host {
  /** The module's standard input. It never ends, since many servers exit when theirs does. */
  readonly stdin = new PassThrough();
  /** Is offered what the module writes to standard output, and says whether it took it. The rest is a log. */
  onOutput: ((text: string) => boolean) | undefined;
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
    process.argv.splice(2);
    Object.defineProperty(process, 'stdin', { value: this.stdin, configurable: true });
    process.stdout.write = (...args: unknown[]) =>
      this.onOutput?.(String(args[0])) || Reflect.apply(process.stderr.write, process.stderr, args);
    process.once('exit', this.#onExit);
  }

  get isListening(): boolean {
    return this.stdin.listenerCount('data') > 0;
  }

  /** Runs the module, and gives its exports. */
  async load(seconds: number): Promise<[string, unknown][]> {
    const { signal, expiry } = expiryAfter(seconds);
    try {
      const loaded = await Promise.race([loaderFor(this.#path).import<Record<string, unknown>>(this.#path), expiry]);
      // CommonJS has one export, which may be the tools or an object of them.
      const isNamespace = loaded.__esModule || Object.prototype.toString.call(loaded) === '[object Module]';
      return isNamespace ? Object.entries(loaded) : [['default', loaded], ...Object.entries(loaded)];
    } catch (error) {
      if (signal.aborted) throw new Failure(`it did not load within ${count(seconds, 'second')} (see --timeout)`);
      const [first = '', ...rest] = reasonOf(error).split('\n');
      throw new Failure(`it failed to load: ${first}`, ...rest.slice(0, 5));
    }
  }

  /** Waits for a `main()` that the module did not await, until it listens or has nothing left to do. */
  async started(): Promise<void> {
    // Node says that it is idle only once, unless it has had work since.
    await nextTurn();
    if (this.isListening) return;
    const { signal } = expiryAfter(STARTING_SECONDS);
    await Promise.race([once(this.stdin, 'resume'), once(process, 'beforeExit', { signal }).catch(() => {})]);
  }

  release(): void {
    process.off('exit', this.#onExit);
  }

  readonly #onExit = () => {
    printFailure('it ended the process as it loaded', displayName(this.#path));
    process.exitCode = Exit.failed;
  };
}
