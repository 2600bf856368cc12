import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { JsonSource } from '../../source/json.js';
import { Lines } from '../../source/span.js';
import { Failure, reasonOf } from '../failure.js';
import { displayName } from '../input/paths.js';
import { TextFile } from '../input/text-file.js';

/** A file of settings: JSON, with comments and trailing commas. */
export class JsonFile {
  readonly value: unknown;
  readonly #path: string;
  readonly #text: string;
  readonly #source: JsonSource;

  constructor(path: string) {
    this.#path = path;
    try {
      this.#text = new TextFile(path).read();
    } catch (error) {
      throw new Failure(`${displayName(path)}: ${reasonOf(error)}`);
    }
    const errors: ParseError[] = [];
    parse(this.#text, errors, { allowTrailingComma: true });
    if (errors[0]) {
      const reason = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
      throw this.#atOffset(errors[0].offset, new Failure(`this is not valid JSON: ${reason.toLowerCase()}`));
    }
    this.#source = new JsonSource(this.#text, { comments: true });
    this.value = JSON.parse(this.#source.json);
  }

  /** `failure`, with the file's name and the line and column of `pointer` in front. */
  at(pointer: string, failure: Failure): Failure {
    return this.#atOffset(this.#offsetOf(pointer), failure);
  }

  /** Where the member or the item at `pointer` is written. */
  place(pointer: string): { file: string; line: number; column: number } {
    return { file: displayName(this.#path), ...new Lines(this.#text).position(this.#offsetOf(pointer)) };
  }

  #offsetOf(pointer: string): number {
    const { key, start } = this.#source.locate(pointer);
    return key?.start ?? start;
  }

  #atOffset(offset: number, { message, details }: Failure): Failure {
    const { line, column } = new Lines(this.#text).position(offset);
    return new Failure(`${displayName(this.#path)}:${line}:${column}: ${message}`, ...details);
  }
}
