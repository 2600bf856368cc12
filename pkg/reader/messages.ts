// A conversation with a message on each line, as agents store their sessions.
import { isRecord } from '../core/plain/members.js';
import { tokens } from '../core/pointer.js';
import type { JsonPatch } from '../core/types.js';
import { JsonSource } from '../source/json.js';
import type { Span } from '../source/span.js';
import { parsedJson } from './parsed-json.js';
import type { Reading, View } from './types.js';
import { moved } from './views.js';

const isMessage = (value: unknown) =>
  isRecord(value) &&
  (typeof value.role === 'string'
    ? ['content', 'parts', 'tool_calls'].some((key) => key in value)
    : /^reasoning$|_call$|_call_output$/.test(String(value.type)));

/** Claude Code's sessions have notices with the type `system` and a `content` too, but without LangChain's fields. */
function isLangChainMessage(value: unknown): boolean {
  if (!isRecord(value) || typeof value.type !== 'string') return false;
  const fields = value.kwargs ?? value.data ?? value;
  const hasOwnSign = /^(?:human|ai|tool)$/.test(value.type) || (isRecord(fields) && 'additional_kwargs' in fields);
  return isRecord(fields) && ('content' in fields || 'content_blocks' in fields) && (hasOwnSign || 'lc' in value);
}

/** Where a line has its message: it is one, or it wraps one, as Claude Code's and Codex's sessions do. */
function messagePointer(line: string): string | undefined {
  const record = parsedJson(line);
  if (isMessage(record) || isLangChainMessage(record)) return '';
  // A side chain is a subagent's own conversation.
  if (!isRecord(record) || record.isSidechain) return undefined;
  const key = ['message', 'payload'].find((name) => isMessage(record[name]));
  return key && `/${key}`;
}

/** Whether a line is one of a conversation, and so cannot be checked by itself. */
export const isMessageLine = (line: string): boolean => messagePointer(line) !== undefined;

/** The lines that hold messages, as one list. It is `undefined` if there are none. */
export function readMessageLines(text: string, lines: Span[]): Reading | undefined {
  const messages = lines.flatMap(({ start, end }) => {
    const source = new JsonSource(text.slice(start, end));
    const pointer = messagePointer(source.text);
    return pointer === undefined ? [] : [{ start, source, pointer }];
  });
  if (messages.length === 0) return undefined;
  const texts = messages.map(({ source, pointer }) => {
    const { start, end } = source.locate(pointer);
    return source.text.slice(start, end);
  });
  const json = `[${texts.join(',')}]`;
  const locate: View['locate'] = (pointer) => {
    const [index = '0'] = tokens(pointer);
    const message = messages[Number(index)];
    if (!message) return { start: 0, end: 0 };
    const inner = message.pointer + pointer.slice(index.length + 1);
    return moved(message.source.locate(inner), (offset) => message.start + offset);
  };
  const passedOver = lines.length - messages.length;
  // A new message would need a wrapper of its own, with ids that only the agent can give it.
  const isBare = passedOver === 0 && messages.every(({ pointer }) => pointer === '');
  const rewrite = ([patch = []]: JsonPatch[]) => asLines(new JsonSource(json).apply(patch), text);
  const entries = [{ source: { text, json, locate }, start: 0 }];
  return { syntax: 'json-lines', entries, isRecognized: true, passedOver, rewrite: isBare ? rewrite : undefined };
}

/** The items of a JSON list, one on each line, with the line ends of `original`. */
function asLines(json: string, original: string): string {
  const list = new JsonSource(json);
  const lines = (JSON.parse(json) as unknown[]).map((_, index) => {
    const { start, end } = list.locate(`/${index}`);
    return json.slice(start, end);
  });
  return lines.join(original.includes('\r\n') ? '\r\n' : '\n') + original.slice(original.trimEnd().length);
}
