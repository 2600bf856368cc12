// SDKs keep bytes in a `Uint8Array` where the wire has base64, as in an attachment, and the AWS SDK wants them back so.

import { stringify } from './integers.js';
import type { Members } from './plain/members.js';

/** How `JSON.stringify` begins a `Uint8Array` or a `Buffer`. */
const BYTES_AS_JSON = /\{"0":\d|\{"type":"Buffer"/;

/** The keys on the way from a request to the bytes of an attachment, in the frameworks' messages and in Converse. */
const TOWARDS_BYTES = new Set([
  ...['messages', 'content', 'output', 'value', 'toolResult', 'reasoningContent'],
  ...['image', 'document', 'video', 'audio', 'source', 'bytes', 'data', 'redactedContent'],
]);

/** No attachment lies deeper. The limit also ends the search in a value that holds itself. */
const DEEPEST = 12;

/** A function takes only so many arguments. */
const PIECE = 0x4000;

function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += PIECE) text += String.fromCharCode(...bytes.subarray(at, at + PIECE));
  return btoa(text);
}

const isPlain = (value: object) => Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;

/** Writes values as the wire has them, and remembers the bytes that it has met. */
export class Binaries {
  readonly #byBase64 = new Map<string, unknown>();

  /** For a response, or a part of one, which may have bytes anywhere. */
  stringify(value: unknown): string {
    const json = stringify(value);
    return BYTES_AS_JSON.test(json) ? stringify(mapLeaves(value, (leaf) => this.#encode(leaf))) : json;
  }

  /** A request, its messages or their blocks, with base64 for the bytes of attachments. All else is shared. */
  inAttachments(value: unknown, depth = 0): unknown {
    if (typeof value !== 'object' || value === null || depth > DEEPEST) return value;
    if (!isPlain(value)) return this.#encode(value);
    let copy: Members | undefined;
    const isList = Array.isArray(value);
    for (const key of isList ? value.keys() : Object.keys(value).filter((key) => TOWARDS_BYTES.has(key))) {
      const inner = (value as Members)[key];
      const encoded = this.inAttachments(inner, depth + 1);
      if (Object.is(encoded, inner)) continue;
      copy ??= Object.assign(isList ? [] : {}, value) as Members;
      copy[key] = encoded;
    }
    return copy ?? value;
  }

  /** `value` with the bytes back in place of their base64. */
  restore<Value>(value: Value): Value {
    if (this.#byBase64.size === 0) return value;
    return mapLeaves(value, (leaf) => (typeof leaf === 'string' && this.#byBase64.get(leaf)) || leaf) as Value;
  }

  #encode(leaf: unknown): unknown {
    const bytes = leaf instanceof ArrayBuffer ? new Uint8Array(leaf) : leaf;
    if (!(bytes instanceof Uint8Array)) return leaf;
    const base64 = toBase64(bytes);
    if (base64 !== '') this.#byBase64.set(base64, leaf);
    return base64;
  }
}

function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (typeof value !== 'object' || value === null || !isPlain(value)) return change(value);
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  return Object.fromEntries(Object.entries(value as Members).map(([key, member]) => [key, mapLeaves(member, change)]));
}
