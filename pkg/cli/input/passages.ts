// Cuts a file into passages, and finds the documents of each.
import { MAX_BYTES } from '../../generated/catalog.js';
import type { InputKind } from '../../generated/types.js';
import { MENTIONS_OUTCOME } from '../../reader/outcome-keys.js';
import { areMostly, RECORD, RECORD_AFTER_WORDS } from '../../reader/record-lines.js';
import type { Entry, Reading } from '../../reader/types.js';
import { JsonSource } from '../../source/json.js';
import { Lines } from '../../source/span.js';
import { Failure } from '../failure.js';
import type { Document, Input, KindOf, Passage } from './input.js';
import type { TextFile } from './text-file.js';

/** How many lines tell a log from a text that has to be read whole. */
const TELLING_LINES = 50;

const STRING_BODY = /"body"\s*:\s*"/;

const KINDS_WITH_OUTCOME: InputKind[] = ['request', 'history'];

type Layout = 'whole' | 'line' | 'yaml';

/** Reads the texts of one input. */
class PassageReader {
  readonly #kindOf: KindOf;
  readonly #origin: Input['origin'];

  constructor(kindOf: KindOf, origin: Input['origin']) {
    this.#kindOf = kindOf;
    this.#origin = origin;
  }

  async passage(text: string, firstLine: number, layout: Layout): Promise<Passage> {
    const reading = /\S/.test(text) ? await this.#reading(text, layout) : undefined;
    const isLine = layout === 'line';
    const passage = { text, firstLine, isLine, reread: (after: string, at: number) => this.passage(after, at, layout) };
    if (!reading) return { ...passage, documents: [], passedOver: 0, rewrite: () => text };
    const { entries, passedOver, syntax, rewrite } = reading;
    // A log has lines of every sort. Only one that is broken JSON may have been a request.
    const isBroken = entries.some(({ fault }) => fault) && /^\s*\{/.test(text);
    if (isLine && !reading.isRecognized && !isBroken && text.length <= MAX_BYTES)
      return { ...passage, documents: [], passedOver: 1, rewrite: () => text };
    const lines = entries.some(({ start }) => start > 0) ? new Lines(text) : undefined;
    const documentOf = ({ source, start, target, answer, fault }: Entry): Document => {
      const { line, column } = lines?.position(start) ?? { line: 1, column: 1 };
      const isRecord = isLine || entries.length > 1;
      return {
        source,
        firstLine: firstLine + line - 1,
        firstColumn: column,
        isRecord,
        defaults: target,
        answer,
        fault,
      };
    };
    const documents = entries.map(documentOf);
    return { ...passage, documents, passedOver, syntax, rewrite: reading.isRecognized ? rewrite : () => text };
  }

  async #reading(text: string, layout: Layout): Promise<Reading | undefined> {
    // Nearly every input is plain JSON, for which the reader need not be loaded.
    // A log's record goes straight to it, so that the request is checked only once, for the target in the record.
    const isRecord = layout === 'line' && (MENTIONS_OUTCOME.test(text) || STRING_BODY.test(text));
    const kind = layout === 'yaml' || isRecord ? 'unknown' : this.#kindOf(text);
    if (kind !== 'unknown' && !(KINDS_WITH_OUTCOME.includes(kind) && MENTIONS_OUTCOME.test(text))) {
      const source = new JsonSource(text);
      const rewrite: Reading['rewrite'] = ([patch = []]) => source.apply(patch);
      return { syntax: 'json', entries: [{ source, start: 0 }], isRecognized: true, passedOver: 0, rewrite };
    }
    const { TextReader } = await import('../reader.js');
    // A file that nobody named may be a fixture or a recording, whose requests are not the project's own.
    const reader = new TextReader((json, target) => this.#kindOf(json, target) !== 'unknown', {
      searches: this.#origin === 'named',
    });
    if (layout === 'yaml') return reader.yaml(text);
    return layout === 'line' ? reader.line(text) : reader.read(text);
  }
}

/** Whether the first lines of a file show that each line stands by itself. */
async function isLog(name: string, first: string[]): Promise<boolean> {
  const lines = first.filter((line) => /\S/.test(line));
  const isNamedSo = /\.(?:jsonl|ndjson)$/i.test(name);
  const isObjectPerLine = (lines.length > 1 && RECORD.test(lines[0]?.trimStart() ?? '')) || areMostly(RECORD, lines);
  const hasLongerValues = lines.some((line) => /[[{]\s*$/.test(line)) && !areMostly(RECORD_AFTER_WORDS, lines);
  const isPlainLog = /\.log(?:\.\d+)?$/i.test(name) && !hasLongerValues;
  if (!isNamedSo && !isObjectPerLine && !isPlainLog) return false;
  const { isMessageLine } = await import('../reader.js');
  return !lines.some(isMessageLine);
}

async function* linesOrWhole(file: TextFile, name: string, reader: PassageReader): AsyncGenerator<Passage> {
  const rest = file.lines();
  const first: string[] = [];
  let length = 0;
  while (first.length < TELLING_LINES && length <= MAX_BYTES) {
    const { done, value } = rest.next();
    if (done) break;
    first.push(value);
    length += value.length;
  }
  if (await isLog(name, first)) {
    let number = 1;
    for (const lines of [first, rest]) {
      for (const line of lines) yield await reader.passage(line, number++, 'line');
    }
    return;
  }
  let text = first.join('');
  for (const line of rest) {
    if (text.length > MAX_BYTES) break;
    text += line;
  }
  yield await reader.passage(text, 1, 'whole');
}

/** The passages of a file. Its name's ending settles only what the text cannot show. */
export async function* passagesOf(
  file: TextFile,
  { name, origin }: Pick<Input, 'name' | 'origin'>,
  kindOf: KindOf,
): AsyncGenerator<Passage> {
  const reader = new PassageReader(kindOf, origin);
  if (/\.ya?ml$/i.test(name)) yield await reader.passage(file.read(), 1, 'yaml');
  else if (/\.(?:jsonc?|har)$/i.test(name)) yield await reader.passage(file.read(), 1, 'whole');
  else if (/\.py$/i.test(name)) yield onlyLiteral(await reader.passage(file.read(), 1, 'whole'));
  else yield* linesOrWhole(file, name, reader);
}

function onlyLiteral(passage: Passage): Passage {
  const isLiteral = passage.syntax !== 'log-line' && passage.syntax !== 'json-lines';
  if (isLiteral && passage.documents.every(({ fault }) => !fault)) return passage;
  throw new Failure(
    'it is not one dict or list, and toolvet does not run Python',
    'To check the tools of an MCP server, start it: toolvet check --mcp -- python server.py',
  );
}

/** The one passage of a module or a server, which has no text of its own. */
export async function* generatedPassages(load: () => Promise<Document[]>): AsyncGenerator<Passage> {
  const passage: Passage = {
    text: '',
    firstLine: 1,
    documents: await load(),
    passedOver: 0,
    reread: async () => passage,
  };
  yield passage;
}
