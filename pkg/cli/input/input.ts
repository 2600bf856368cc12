import type { JsonPatch } from '../../core/types.js';
import type { InputKind, Skipped } from '../../generated/types.js';
import type { Answer, Fault, Syntax, View } from '../../reader/types.js';
import type { Options } from '../config/config.js';
import type { TextFile } from './text-file.js';

/** Something to check: a file, standard input, a module or a server. */
export interface Input {
  /** What reports call it. */
  name: string;
  /** The file that it is, or stands for. */
  path?: string;
  /** How it came to be here. What was not named may be unrelated, and is then passed over. */
  origin: 'named' | 'glob' | 'folder';
  /** The folder that was searched for it. A repair writes nothing outside that. */
  root?: string;
  /** Its text, if it has one that can be repaired. */
  file?: TextFile;
  isStdin?: boolean;
  /** Reads it. This may be called once. */
  open(kindOf: KindOf): AsyncIterable<Passage>;
}

/** What `check` takes a text for. */
export type KindOf = (json: string, defaults?: Options) => InputKind;

/** What is read and written back at once: a whole file, or one line of a log. A file's passages, joined, are its text. */
export interface Passage {
  text: string;
  /** The line of the file that it starts on. */
  firstLine: number;
  isLine?: boolean;
  syntax?: Syntax;
  documents: Document[];
  /** How many of its lines, records or code blocks hold something else. */
  passedOver: number;
  /** Its text with a patch for each document applied. This is absent where the syntax could not be kept. */
  rewrite?(patches: JsonPatch[]): string;
  /** Reads another text in the same way. */
  reread(text: string, firstLine: number): Promise<Passage>;
}

/** One value to check. */
export interface Document {
  source: View;
  /** Where in the file its text starts. */
  firstLine: number;
  firstColumn: number;
  /** Whether it is one of many, as in a log. */
  isRecord?: boolean;
  /** Why its text could not be turned into JSON. */
  fault?: Fault;
  /** How it failed, if that was recorded with it. */
  answer?: Answer;
  /** Present if the text is JSON that toolvet wrote, for the tools of a module or a server. */
  generated?: Generated;
  /** What the input says of its own target. */
  defaults?: Options;
}

export interface Generated {
  /** The exports or the server that it shows. */
  label: string;
  /** Whether it is what an MCP server lists. */
  isMcp?: boolean;
  /** Whether it is the tools of several servers, already under the names that the model sees. */
  isJoined?: boolean;
  /** Whether it is the listing of a server that has no tools. */
  isEmpty?: boolean;
  /** The tools that have no JSON, and so are not in the text. */
  skipped?: Skipped[];
  find?(tool: string, pointer: string): Definition | undefined;
}

/** Where a tool's name is written in code, or its server's in a client's file. */
export interface Definition {
  /** As reports call it. */
  file: string;
  line: number;
  column: number;
  /** By default, that of the tool's name. */
  length?: number;
}
