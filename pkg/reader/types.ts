import type { JsonPatch } from '../core/types.js';
import type { Provider } from '../generated/types.js';
import type { Source, Span } from '../source/span.js';

/** How a text is written. */
export type Syntax =
  'json' | 'json-lines' | 'curly-quotes' | 'yaml' | 'javascript' | 'python' | 'curl' | 'markdown' | 'log-line';

/** A text that stands for a JSON value, but that may have no way to write a repair. */
export type View = Omit<Source, 'apply'>;

/** Why a text cannot be read. */
export interface Fault {
  message: string;
  /** What to do. */
  help?: string;
  span: Span;
}

/** What a text records of a request's failure. It has at least one of the two. */
export interface Answer {
  /** The HTTP status, from 400 to 599. */
  status?: number;
  /** The provider's words. They may quote a secret. */
  message?: string;
}

/** One thing to check that a text holds. */
export interface Entry {
  /** Its own part of the text, without what surrounds it, such as a request's headers. Spans count from there. */
  source: View;
  /** Where that part starts in the whole text. */
  start: number;
  /** What the surroundings say of where it went. A URL has no query and no credentials. */
  target?: { url?: string; model?: string; provider?: Provider };
  /** How it failed, if the text records that. */
  answer?: Answer;
  /** If this is present, `source` has no JSON to check. */
  fault?: Fault;
}

/** What a text holds. */
export interface Reading {
  syntax: Syntax;
  /** At least one. If nothing in the text is recognised, the only entry is its whole value, or its fault. */
  entries: Entry[];
  /** Whether the entries are requests, tools, schemas or messages. */
  isRecognized: boolean;
  /** How many lines, records or code blocks hold something else. */
  passedOver: number;
  /** The whole text with a patch for each entry applied. It is absent where the syntax could not be kept. */
  rewrite?(patches: JsonPatch[]): string;
}

/** What reading needs of its surroundings. */
export interface Reader {
  /** Whether `check` takes this JSON for a request, tools, a schema or messages. */
  isKnown(json: string, target: Entry['target']): boolean;
  /** Whether to look for requests inside a value that is none itself. */
  readonly searches: boolean;
  /** Reads a text that is inside another. */
  read(text: string): Promise<Reading>;
}

/** Carries a fault out of a syntax's parser. */
export class Unreadable extends SyntaxError {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.message);
    this.fault = fault;
  }
}
