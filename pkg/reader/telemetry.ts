// OpenTelemetry's `gen_ai.input.messages`. They are in no provider's shape, so they are checked as Chat messages, for
// what every provider demands.
import { isRecord } from '../core/plain/members.js';
import { escapeToken, tokens } from '../core/pointer.js';
import { JsonSource } from '../source/json.js';
import { cutOff } from './faults.js';
import { parsedJson } from './parsed-json.js';
import { attributesOf } from './surroundings.js';
import type { Entry, View } from './types.js';
import { inString, partOf } from './views.js';

type Members = Record<string, unknown>;

/** A Chat message, and the pointers of the message or part and of the calls that it was made from. */
interface Turn {
  message: Members;
  origin: string;
  calls: string[];
}

const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value ?? {}));

function turnsOf(message: unknown, index: number): Turn[] {
  const { role, parts } = isRecord(message) ? message : ({} as Members);
  const placed = (Array.isArray(parts) ? parts : []).map((part, i) => ({
    part: isRecord(part) ? part : {},
    origin: `/${index}/parts/${i}`,
  }));
  const calls = placed.filter(({ part }) => part.type === 'tool_call');
  const responses = placed.filter(({ part }) => part.type === 'tool_call_response');
  const others = placed.filter(({ part }) => part.type !== 'tool_call' && part.type !== 'tool_call_response');
  // Where a provider has no ids, the trace has none either.
  const results = responses.map(({ part, origin }) => ({
    message: { role: 'tool', tool_call_id: part.id ?? 'none', content: asText(part.response ?? part.result) },
    origin,
    calls: [],
  }));
  if (results.length > 0 && calls.length + others.length === 0) return results;
  const content = others.map(({ part }) => (part.type === 'text' ? asText(part.content) : `(${part.type})`)).join('\n');
  const toolCalls = calls.map(({ part }) => ({
    id: part.id ?? 'none',
    type: 'function',
    function: { name: part.name, arguments: asText(part.arguments) },
  }));
  const own = { role, content, tool_calls: calls.length > 0 ? toolCalls : undefined };
  return [...results, { message: own, origin: `/${index}`, calls: calls.map(({ origin }) => origin) }];
}

function asChat({ source, start }: Entry): Entry {
  const messages = parsedJson(source.json);
  if (!Array.isArray(messages)) return { source, start, fault: cutOff(source.text).fault };
  const turns = messages.flatMap(turnsOf);
  const locate = (pointer: string) => {
    const [index, key, call] = tokens(pointer);
    const turn = turns[Number(index)];
    const origin = key === 'tool_calls' ? turn?.calls[Number(call)] : undefined;
    return source.locate(origin ?? turn?.origin ?? '');
  };
  const json = JSON.stringify(turns.map(({ message }) => message));
  return { source: { text: source.text, json, locate }, start, target: { provider: 'compatible' } };
}

/** The conversation of the span at `pointer`, if `span` is one that has it. */
export function conversationOfSpan(span: Members, view: View, pointer: string): Entry | undefined {
  const { value, path } = attributesOf(span).get('gen_ai.input.messages') ?? {};
  if (!path || !value) return undefined;
  const at = [pointer, ...path.map(escapeToken)].join('/');
  if (typeof value !== 'string') return asChat(partOf(view, at, JSON.stringify(value)));
  const entry = asChat({ source: new JsonSource(value), start: 0 });
  return inString(view, at, value)(entry);
}
