// Works out how a text is written. Each syntax's parser is loaded only when a text may need it.
import { MAX_BYTES } from '../generated/catalog.js';
import { JsonSource } from '../source/json.js';
import type { Span } from '../source/span.js';
import { NotData, unreadable } from './faults.js';
import { readMessageLines } from './messages.js';
import { parsedJson } from './parsed-json.js';
import { joined, MENTIONS_REQUEST } from './pieces.js';
import { areMostly, RECORD_AFTER_WORDS } from './record-lines.js';
import { readValue } from './records.js';
import { BrokenString, readJson, straightened, withText } from './syntax/json.js';
import { type Fault, type Reader, type Reading, type Syntax, Unreadable, type View } from './types.js';

/** The parsers of code and of Markdown are far slower than JSON's. */
const LONGEST_CODE = 8 << 20;

const OPENS_VALUE = /^\s*(?:[[{]|\/[/*])/;
const OPENS_CODE = /^(?:\s|(?:#|\/\/).*\n)*(?:[[{(]|(?:const|let|var|export|return|await|import|from) |[\w.]+ ?[=(])/;
const CURL = /^\uFEFF?[$%>]?[ \t]*curl(?:\.exe)? /m;
const FENCE = /^\uFEFF?[ \t]*(?:```|~~~)/m;

const NO_SYNTAX: Omit<Fault, 'span'> = {
  message: 'this text holds no request, tools or messages that toolvet can read',
  help: 'give a request as JSON, YAML, a JavaScript object, a Python dict or a curl command',
};

const PARSERS: [Syntax, (text: string) => Promise<View>][] = [
  ['javascript', async (text) => (await import('./syntax/javascript.js')).readJavaScript(text)],
  ['python', async (text) => (await import('./syntax/python.js')).readPython(text)],
];

const linesOf = (text: string): Span[] =>
  Array.from(text.matchAll(/\S.*/g), ({ 0: line, index }) => ({ start: index, end: index + line.length }));

/** Of several ways to read a text, the one that gets furthest is likeliest the one that was meant. */
const reach = ({ entries: [entry] }: Reading) => (entry?.fault ? entry.start + entry.fault.span.start : Infinity);
const furthest = (readings: Reading[]) => readings.reduce((best, next) => (reach(next) > reach(best) ? next : best));

/** A text that is empty or past a limit is handed on as JSON, for `check` to refuse. */
async function withinLimits<Read>(text: string, read: () => Promise<Read>): Promise<Read | Reading> {
  try {
    if (text.length <= MAX_BYTES && /\S/.test(text)) return await read();
  } catch (error) {
    // A parser runs out of stack only far past the depth that `check` takes.
    if (!(error instanceof RangeError)) throw error;
  }
  return { syntax: 'json', entries: [{ source: new JsonSource(text), start: 0 }], isRecognized: false, passedOver: 0 };
}

export class TextReader implements Reader {
  readonly isKnown: Reader['isKnown'];
  readonly searches: boolean;

  constructor(isKnown: Reader['isKnown'], { searches = true } = {}) {
    this.isKnown = isKnown;
    this.searches = searches;
  }

  read(text: string): Promise<Reading> {
    return withinLimits(text, () => (this.searches ? this.#anySyntax(text) : this.#value(text)));
  }

  /** Reads one line of a log: a value, which may have a time or a level in front. */
  line(text: string): Promise<Reading> {
    return withinLimits(text, async () => (await this.#insideWords(text)) ?? this.#value(text));
  }

  /** Reads a text that is known to be YAML. It is `undefined` if that has no document. */
  yaml(text: string): Promise<Reading | undefined> {
    return withinLimits(text, async () => (await import('./syntax/yaml.js')).readYaml(text, this));
  }

  async #anySyntax(text: string): Promise<Reading> {
    if (parsedJson(text) !== undefined) return readValue(new JsonSource(text), 'json', this);
    const wrapped = OPENS_VALUE.test(text) || text.length > LONGEST_CODE ? undefined : await this.#wrapped(text);
    if (wrapped) return wrapped;
    const tried: Reading[] = [];
    const ways = [
      () => this.#jsonLines(text),
      () => this.#indentedValues(text),
      () => (OPENS_VALUE.test(text) || OPENS_CODE.test(text) ? this.#value(text) : undefined),
      () => (OPENS_VALUE.test(text) || !/^\s*(?:- |[\w"'$]+:\s)/m.test(text) ? undefined : this.yaml(text)),
      () => this.#insideWords(text),
      () => this.#logLines(text),
    ];
    for (const way of ways) {
      const reading = await way();
      if (reading?.isRecognized) return reading;
      if (reading) tried.push(reading);
    }
    return tried.length > 0 ? furthest(tried) : unreadable(text, 'json', { ...NO_SYNTAX, span: { start: 0, end: 0 } });
  }

  async #wrapped(text: string): Promise<Reading | undefined> {
    const blocks = FENCE.test(text) && (await (await import('./syntax/markdown.js')).readMarkdown(text, this));
    if (blocks) return blocks;
    return CURL.test(text) ? (await import('./syntax/curl.js')).readCurl(text, this) : undefined;
  }

  /** One value, in JSON, JavaScript or Python. */
  async #value(text: string): Promise<Reading> {
    const failed: Reading[] = [];
    const wellFormed: Reading[] = [];
    try {
      return readValue(readJson(text), 'json', this);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const reading = unreadable(text, 'json', error.fault);
      const mayBeCode =
        this.searches && text.length <= LONGEST_CODE && (OPENS_VALUE.test(text) || OPENS_CODE.test(text));
      if (!mayBeCode || (error instanceof BrokenString && straightened(text) === text)) return reading;
      failed.push(reading);
    }
    for (const variant of new Set([text, straightened(text)])) {
      for (const [syntax, parse] of PARSERS) {
        try {
          return readValue(withText(await parse(variant), text), variant === text ? syntax : 'curly-quotes', this);
        } catch (error) {
          if (!(error instanceof Unreadable)) throw error;
          (error instanceof NotData ? wellFormed : failed).push(unreadable(text, syntax, error.fault));
        }
      }
    }
    // Python joins two strings that have no comma between them, and so trips only on the colon after the second.
    const [asJson] = failed as [Reading];
    const lacksComma = (reading: Reading) => /^"[^"]*"\s*$/.test(text.slice(reach(asJson), reach(reading)));
    return furthest(wellFormed.length > 0 ? wellFormed : failed.filter((reading) => !lacksComma(reading)));
  }

  /** One value with words before or after it, which could not be the rest of a larger value. */
  async #insideWords(text: string): Promise<Reading | undefined> {
    const start = text.search(/\{|\[\s*\{/);
    if (start <= 0 || !this.searches) return undefined;
    const before = text.slice(0, start);
    const isNested = before.split(/[[(]/).length > before.split(/[\])]/).length || /["'][:,]\s*$/.test(before);
    if (!/\S/.test(before) || isNested || !MENTIONS_REQUEST.test(text)) return undefined;
    const closed = text.lastIndexOf(text[start] === '[' ? ']' : '}') + 1;
    const end = closed > start && !/^\s*,|[[{]/.test(text.slice(closed)) ? closed : text.length;
    const reading = await this.#value(text.slice(start, end));
    if (!reading.isRecognized && text.trim().includes('\n')) return undefined;
    return joined(text, 'log-line', [{ span: { start, end }, reading }]);
  }

  async #jsonLines(text: string): Promise<Reading | undefined> {
    const first = /^\s*(\{.*\})[ \t]*\r?\n\s*\S/.exec(text)?.[1];
    if (!first || parsedJson(first) === undefined) return undefined;
    return readMessageLines(text, linesOf(text)) ?? this.#eachLine(text);
  }

  /** Indented values that follow each other with nothing between them, as `jq` prints a log. */
  async #indentedValues(text: string): Promise<Reading | undefined> {
    const starts = Array.from(text.matchAll(/(?<=^\uFEFF?)[[{]/gm), ({ index }) => index);
    if (starts.length < 2 || /\S/.test(text.slice(0, starts[0]))) return undefined;
    const spans = starts.map((start, i) => ({ start, end: starts[i + 1] ?? text.length }));
    // Only the last may be broken, as it is when the output was cut off.
    if (spans.slice(0, -1).some(({ start, end }) => parsedJson(text.slice(start, end)) === undefined)) return undefined;
    const pieces = [];
    for (const span of spans) pieces.push({ span, reading: await this.#value(text.slice(span.start, span.end)) });
    return joined(text, 'json-lines', pieces);
  }

  /** A log of plain text. The lines of one broken value must not be taken for values of their own. */
  async #logLines(text: string): Promise<Reading | undefined> {
    const hasOpenLine = /[,[{(][ \t]*$/m.test(text) || !text.trim().includes('\n');
    const isLog =
      !hasOpenLine ||
      areMostly(
        RECORD_AFTER_WORDS,
        text.split('\n').filter((line) => /\S/.test(line)),
      );
    return isLog ? this.#eachLine(text) : undefined;
  }

  async #eachLine(text: string): Promise<Reading | undefined> {
    const pieces = [];
    for (const span of linesOf(text)) pieces.push({ span, reading: await this.line(text.slice(span.start, span.end)) });
    return joined(text, 'json-lines', pieces);
  }
}
