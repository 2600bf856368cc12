import { stringify } from '../core/integers.js';
import type { Call, Delta, Failure, Joined } from '../generated/types.js';
import type { CalledTool } from '../wasm/checker.js';
import { ValueBuilder } from './builder.js';
import { mayCoerce } from './coercion.js';
import { engine } from './engine.js';
import type { Reader, Reading } from './read.js';

let lastId = 0;

/** In a string, whatever is not an ordinary character or a whole escape of one letter. */
const MAY_LEAVE_TEXT = /[^ !#-\uffff]|\\(?![\\/bfnrt])/;

const contentOf = ({ form }: Joined) => (form === 'updates' || form === 'withheld' ? 'updates' : 'json');

/** One call whose arguments are being followed. The core's place in them can be lost, as this has all the text. */
export class Following {
  /** Unset if the set has no such tool. */
  readonly tool: CalledTool | undefined;
  readonly #id = ++lastId;
  readonly #reader: Reader;
  /** Whether the tool's schema is a library's, whose parser has the last word. */
  readonly #hasParser: boolean;
  readonly #mayCoerce: boolean;
  readonly #joined: Joined;
  readonly #builder = new ValueBuilder();
  /** The text that the value has been built from. */
  #shown = '';
  #unread = '';
  /** After the text has started over, the part of `#shown` that has not come again yet. */
  #toComeAgain = '';
  #hasDiverged = false;
  /** Whether the core has said that it does not need the characters of the open string. */
  #isInFreeText = false;
  /** What `read` made of the text, if it has been asked since the text last grew. */
  #reading: Reading | undefined;

  constructor(reader: Reader, joined: Joined, text: string) {
    this.#reader = reader;
    this.#joined = joined;
    this.tool = this.#start();
    this.#unread = text;
    const parser = this.tool && reader.parserFor(this.tool);
    this.#hasParser = parser !== undefined;
    this.#mayCoerce = parser !== undefined && mayCoerce(parser);
  }

  get value(): unknown {
    return this.#reading?.ok ? this.#reading.value : this.#builder.value;
  }

  get failure(): Failure | undefined {
    const found = this.#mayCoerce && this.#builder.failure?.reason === 'invalid' ? undefined : this.#builder.failure;
    if (this.#reading === undefined) return found;
    if (this.#reading.ok) return undefined;
    const { reason, errors, retry } = this.#reading;
    return reason === 'truncated' ? found : { reason, errors, retry };
  }

  /** Whether the core has said all that it can, and the verdict is for `read` to give. */
  get awaitsVerdict(): boolean {
    const { progress } = this.#builder;
    return progress === 'needs-reading' || (progress === 'valid' && this.#hasParser);
  }

  /** Whether `joined` is still this call. A name can come in pieces, and a text can be replaced by another. */
  follows(joined: Joined): boolean {
    if (this.#hasDiverged) return false;
    const first = this.#joined;
    return joined === first || (joined.call.name === first.call.name && contentOf(joined) === contentOf(first));
  }

  /** A text that starts over, as after a resume, takes nothing away as long as it is the same. */
  apply({ replaces, text }: Delta): void {
    if (replaces) {
      this.#toComeAgain = this.#shown;
      this.#unread = '';
    }
    this.append(text);
  }

  append(text: string): void {
    if (this.#toComeAgain === '') {
      this.#unread += text;
      return;
    }
    const repeated = this.#toComeAgain.slice(0, text.length);
    this.#hasDiverged ||= !text.startsWith(repeated);
    this.#toComeAgain = this.#toComeAgain.slice(repeated.length);
    this.#unread += text.slice(repeated.length);
  }

  /** Builds the value from the text that has come since the last time. */
  grow(): void {
    const piece = this.#unread;
    if (piece === '') return;
    if (this.#isInFreeText && !MAY_LEAVE_TEXT.test(piece))
      this.#builder.text(piece.includes('\\') ? JSON.parse(`"${piece}"`) : piece);
    else this.#send(piece);
    this.#shown += piece;
    this.#unread = '';
    if (this.#reading !== undefined && piece.trim() !== '') this.#reading = undefined;
  }

  /** Whether, now that the call is whole, only `read` can give its last value and its verdict. */
  needsReading(): boolean {
    if (this.#reading !== undefined) return false;
    const { value } = this.#builder;
    const mayBeUnfinished = value === undefined || this.#toComeAgain !== '' || contentOf(this.#joined) === 'updates';
    return this.awaitsVerdict || mayBeUnfinished;
  }

  read(call: Call): void {
    this.#reading = this.#reader.read(call);
  }

  #send(piece: string): void {
    this.#builder.piece = piece;
    try {
      const isInFreeText = engine.call('growPartial', this.#reader.source, this.#id, piece, this.#builder);
      this.#isInFreeText = isInFreeText === true;
      if (isInFreeText === undefined) this.#start();
    } catch (error) {
      // The value may have a part of the piece, so the next poll starts afresh.
      this.#hasDiverged = true;
      throw error;
    }
  }

  /** Has the core find its place, and read on from there. */
  #start(): CalledTool | undefined {
    const call = stringify(this.#joined.call);
    const content = contentOf(this.#joined);
    const { source } = this.#reader;
    return engine.call('startPartial', source, this.#id, call, content, this.#shown, this.#unread, this.#builder);
  }
}
