// Finds the requests inside a value: a list of them, a log's record, a HAR file or a trace.
import { isRecord } from '../core/plain/members.js';
import { escapeToken } from '../core/pointer.js';
import type { JsonPatch } from '../core/types.js';
import { ENVELOPE_KEYS } from '../generated/keys.js';
import { JsonSource } from '../source/json.js';
import type { Source } from '../source/span.js';
import { cutOff } from './faults.js';
import { ERROR_KEYS } from './outcome-keys.js';
import { parsedJson } from './parsed-json.js';
import { MENTIONS_REQUEST } from './pieces.js';
import { type Surroundings, surroundingsOf } from './surroundings.js';
import { conversationOfSpan } from './telemetry.js';
import type { Entry, Reader, Reading, Syntax, View } from './types.js';
import { inString, partOf } from './views.js';

/** OTLP, the deepest of the exports, keeps an attribute's value ten levels down. */
const DEEPEST_RECORD = 16;

/** An object with one of these may be a request, and a list under one may be its messages or its tools. */
const REQUEST_KEYS = ['messages', 'input', 'contents', 'tools'];

/** What came back has a model, tools and messages too, but it was not sent. */
const REPLY_KEY = /^(?:response|res|reply|output|completion|err|error|exception|headers|cookies)(?:[._A-Z]|$)/;

/** Where an error keeps the request that led to it, as those of axios and the AI SDK do. */
const SENT_KEYS = ['config', 'request', 'requestBodyValues', 'cause', 'lastError'];

/** An entry, and how a patch for it becomes one for the value that it was found in. */
interface Found {
  entry: Entry;
  lift?: (patch: JsonPatch) => JsonPatch;
}

const under = (pointer: string) => (patch: JsonPatch) =>
  patch.map((step) => ({
    ...step,
    path: pointer + step.path,
    ...(step.from !== undefined && { from: pointer + step.from }),
  }));

const mayHoldRequest = (text: string) => /^\s*[[{]/.test(text) && MENTIONS_REQUEST.test(text);

/** Whether a record has its request only as a string, where the checker would not find it. */
const hasStringBody = (value: unknown): boolean =>
  isRecord(value) &&
  typeof value.body === 'string' &&
  mayHoldRequest(value.body) &&
  [...REQUEST_KEYS, ...ENVELOPE_KEYS].every((key) => key === 'body' || !(key in value));

/** Where `value` went, and what came back. A model that it names itself is not repeated. */
function circumstancesOf(value: unknown, outer: Surroundings): Pick<Entry, 'target' | 'answer'> {
  const { url, model, answer } = surroundingsOf(value, outer);
  const namesModel = isRecord(value) && value.model !== undefined;
  return { target: { url, model: namesModel ? undefined : model }, answer };
}

class Search {
  readonly found: Found[] = [];
  passedOver = 0;
  readonly #view: View;
  /** The same value as JSON, from which a part is cut with every digit and repeated key. */
  readonly #json: JsonSource;
  readonly #reader: Reader;

  constructor(view: View, reader: Reader) {
    this.#view = view;
    this.#json = view instanceof JsonSource ? view : new JsonSource(view.json);
    this.#reader = reader;
  }

  run(outer: Surroundings, depth: number): this {
    const value = parsedJson(this.#view.json);
    const circumstances = circumstancesOf(value, outer);
    if (!hasStringBody(value) && this.#reader.isKnown(this.#view.json, circumstances.target)) {
      this.found.push({ entry: { source: this.#view, start: 0, ...circumstances }, lift: (patch) => patch });
    } else if (this.#reader.searches) this.#descend(value, '', outer, depth);
    return this;
  }

  #visit(value: unknown, pointer: string, key: string, outer: Surroundings, depth: number): void {
    if (typeof value === 'string') {
      this.#openString(value, pointer, outer, depth);
      return;
    }
    const mayBeInput = Array.isArray(value)
      ? REQUEST_KEYS.includes(key) && value.length > 0
      : isRecord(value) && REQUEST_KEYS.some((name) => name in value);
    if (mayBeInput) {
      const json = this.#jsonAt(pointer);
      const circumstances = circumstancesOf(value, outer);
      if (this.#reader.isKnown(json, circumstances.target)) {
        this.found.push({ entry: { ...partOf(this.#view, pointer, json), ...circumstances }, lift: under(pointer) });
        return;
      }
    }
    this.#descend(value, pointer, outer, depth);
  }

  #descend(value: unknown, pointer: string, outer: Surroundings, depth: number): void {
    if (depth > DEEPEST_RECORD) return;
    const surroundings = surroundingsOf(value, outer);
    if (Array.isArray(value)) this.#visitRecords(value, pointer, surroundings, depth + 1);
    if (!isRecord(value)) return;
    const conversation = conversationOfSpan(value, this.#view, pointer);
    if (conversation) {
      this.found.push({ entry: { ...conversation, answer: surroundings.answer } });
      return;
    }
    const before = this.found.length;
    for (const [key, member] of Object.entries(value)) {
      if (!REPLY_KEY.test(key)) this.#visit(member, `${pointer}/${escapeToken(key)}`, key, surroundings, depth + 1);
    }
    // An error's copy of the request counts only in a record that has no other.
    for (const key of ERROR_KEYS) {
      const error = value[key];
      if (this.found.length > before || !isRecord(error)) continue;
      const inner = surroundingsOf(error, surroundings);
      for (const sent of SENT_KEYS) {
        if (this.found.length === before) this.#visit(error[sent], `${pointer}/${key}/${sent}`, sent, inner, depth + 2);
      }
    }
  }

  #visitRecords(records: unknown[], pointer: string, surroundings: Surroundings, depth: number): void {
    let empty = 0;
    for (const [index, record] of records.entries()) {
      const before = this.found.length;
      this.#visit(record, `${pointer}/${index}`, '', surroundings, depth);
      if (this.found.length === before) empty++;
    }
    const isAttributeList = pointer.endsWith('/attributes');
    if (empty < records.length && !isAttributeList) this.passedOver += empty;
  }

  /** A body that was logged as a string of JSON. */
  #openString(text: string, pointer: string, surroundings: Surroundings, depth: number): void {
    if (!mayHoldRequest(text)) return;
    const inner = new JsonSource(text);
    const found: Found[] =
      parsedJson(text) === undefined
        ? [{ entry: { source: inner, start: 0, fault: cutOff(text).fault } }]
        : new Search(inner, this.#reader).run(surroundings, depth + 1).found;
    if (found.length === 0) return;
    const placed = inString(this.#view, pointer, text);
    for (const { entry, lift } of found) {
      const replace = (patch: JsonPatch): JsonPatch =>
        lift && patch.length > 0 ? [{ op: 'replace', path: pointer, value: inner.apply(lift(patch)) }] : [];
      // Two patches that each replace the string would undo each other.
      const canReplace = found.length === 1 && (lift || entry.fault);
      this.found.push({ entry: placed(entry), lift: canReplace ? replace : undefined });
    }
  }

  #jsonAt(pointer: string): string {
    const { start, end } = this.#json.locate(pointer);
    return this.#json.json.slice(start, end);
  }
}

/** Reads a value as an input, or as records that hold inputs. */
export function readValue(source: View | Source, syntax: Syntax, reader: Reader): Reading {
  const { found, passedOver } = new Search(source, reader).run({}, 0);
  if (found.length === 0) return { syntax, entries: [{ source, start: 0 }], isRecognized: false, passedOver: 0 };
  const reading = { syntax, entries: found.map(({ entry }) => entry), isRecognized: true, passedOver };
  if (!('apply' in source) || found.some(({ lift }) => !lift)) return reading;
  const lifted = (patches: JsonPatch[]) => found.flatMap(({ lift }, i) => lift?.(patches[i] ?? []) ?? []);
  return { ...reading, rewrite: (patches) => source.apply(lifted(patches)) };
}
