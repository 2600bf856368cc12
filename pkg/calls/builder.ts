import type { Failure, Progress } from '../generated/types.js';
import type { Builder } from '../wasm/checker.js';
import { parseArguments } from './arguments.js';

type Container = unknown[] | Record<string, unknown>;

/** Builds a call's value in place, from the tokens that the core finds in each piece of its text. */
export class ValueBuilder implements Builder {
  value: unknown;
  progress: Progress = 'open';
  failure: Failure | undefined;
  /** The piece that the core is reading. */
  piece = '';
  #container: Container | undefined;
  readonly #outer: (Container | undefined)[] = [];
  #key = '';
  #string = '';

  openObject(): void {
    this.#open({});
  }

  openArray(): void {
    this.#open([]);
  }

  close(): void {
    this.#container = this.#outer.pop();
  }

  key(key: string): void {
    this.#key = key;
  }

  keyAt(start: number, end: number): void {
    this.#key = this.piece.slice(start, end);
  }

  openString(): void {
    this.#string = '';
    this.#add('');
  }

  text(text: string): void {
    this.#string += text;
    const container = this.#container;
    if (container === undefined) this.value = this.#string;
    else if (Array.isArray(container)) container[container.length - 1] = this.#string;
    else container[this.#key] = this.#string;
  }

  textAt(start: number, end: number): void {
    this.text(this.piece.slice(start, end));
  }

  scalar(value: number | boolean | null): void {
    this.#add(value);
  }

  longNumber(digits: string): void {
    this.#add(parseArguments(digits, {}));
  }

  report(progress: Progress, failure: Failure | undefined): void {
    this.progress = progress;
    this.failure = failure;
  }

  #open(container: Container): void {
    this.#add(container);
    this.#outer.push(this.#container);
    this.#container = container;
  }

  #add(value: unknown): void {
    const container = this.#container;
    if (container === undefined) this.value = value;
    else if (Array.isArray(container)) container.push(value);
    else if (this.#key !== '__proto__') container[this.#key] = value;
    else Object.defineProperty(container, this.#key, { value, writable: true, enumerable: true, configurable: true });
  }
}
