import { optionsText } from '../core/check.js';
import { Operation } from '../core/engine.js';
import { stringify, toText } from '../core/serialize.js';
import { type Plain, plainInput, restoreConverted } from '../core/standard-schema.js';
import type { ApiOf, Target, ToolShapes } from '../core/types.js';
import type { Api, Call, Change, Converted, Failure, Skipped, Success } from '../generated/types.js';
import { parseExactly, patchValue, valueAt } from '../source/value.js';
import { engine } from './engine.js';

/** A call that fits its tool, or why it must not be run. */
export type Reading = ({ ok: true } & Success) | ({ ok: false } & Failure);

type Base64Image = { type: 'base64'; media_type: `image/${'png' | 'jpeg' | 'gif' | 'webp'}`; data: string };

/** The item that answers a call, in each API's shape. */
export interface ResultShapes {
  chat: { role: 'tool'; tool_call_id: string; content: string };
  responses: {
    type: 'function_call_output';
    call_id: string;
    output: string | ({ type: 'input_text'; text: string } | { type: 'input_image'; image_url: string })[];
  };
  messages: {
    type: 'tool_result';
    tool_use_id: string;
    content: string | ({ type: 'text'; text: string } | { type: 'image'; source: Base64Image })[];
    is_error?: boolean;
  };
  'generate-content': { functionResponse: { id?: string; name: string; response: Record<string, unknown> } };
  converse: { toolResult: { toolUseId: string; content: { text: string }[]; status?: 'error' } };
  mcp: { content: { type: 'text'; text: string }[]; structuredContent?: Record<string, unknown>; isError?: boolean };
  reygrid: { toolCallId: string; output: string };
  webhook: unknown;
}

/** A call to a function in one API. Chat and Responses have its arguments as text. */
export type CallIn<Shape extends Api> = Call & { arguments: Shape extends 'chat' | 'responses' ? string : unknown };

/** Joins the events of one streamed response. */
export interface CallStream<Shape extends Api = Api> {
  /** Takes the next event, parsed out of its framing, as the SDKs yield them. */
  push(event: unknown): void;
  /** The calls so far. One that was cut off has `truncated`, and reads as that. */
  end(): CallIn<Shape>[];
}

/** Tools as they are sent, with the way back. It needs no closing. */
export interface Toolset<Shape extends Api = Api, Tools = ToolShapes[Shape][]> {
  /** The value for the request's tool list. */
  readonly tools: Tools;
  /** What was changed for the target. */
  readonly changes: Change[];
  /** The tools that could not be sent. */
  readonly skipped: Skipped[];
  /**
   * Undoes aliases and rewrites, and validates against the original schema. It never guesses. An integer that a number
   * cannot hold comes back as a `bigint`.
   *
   * @param call A `Call`, or a call in any API's own shape.
   */
  read(call: Call | object): Reading;
  /** The inverse of `read`, for replaying a call to this set's target. */
  write(
    call: { name: string; value: unknown } & Partial<
      Pick<Success, 'namespace' | 'index'> & Pick<Call, 'id' | 'signature'>
    >,
  ): CallIn<Shape>;
  /**
   * The item that answers `call`.
   *
   * @param output What the handler returned, which may be an MCP server's result. A failed `read` or an `Error` becomes an error result.
   */
  result<In extends Api = Shape>(
    call: Call | object,
    output: unknown,
    options?: { error?: boolean; api?: In },
  ): ResultShapes[NoInfer<In>];
  /** Starts joining a streamed response. By default it is in the target's API. */
  stream<In extends Api = Shape>(api?: In): CallStream<NoInfer<In>>;
}

/** The type of the tool list in an input. */
type ListIn<Input> = Input extends readonly unknown[]
  ? Input
  : Input extends { tools: infer List extends readonly unknown[]; name?: never }
    ? List
    : unknown[];

type RawReading = Reading & { integers?: [pointer: string, digits: string][] };

/** Ids only have to differ from those still in the module's small cache. */
let lastId = 0;

/** Failed readings, which `result` must tell from a handler's output that merely looks like one. */
function isFailure(output: unknown): output is Failure {
  const { ok, retry, reason, errors } = Object(output);
  return ok === false && typeof retry === 'string' && typeof reason === 'string' && Array.isArray(errors);
}

/**
 * Converts tools for a target, and reads the model's calls back into the shape that the original handlers expect.
 *
 * @param tools Tools in any shape: a value, or its JSON text. Schemas may be Zod's, and tools the AI SDK's.
 * @param target Without one, the tools are taken as they are, or as `plainTools` gives them.
 */
export function toolset<const To extends Target>(tools: unknown, target: To): Toolset<ApiOf<To>>;
export function toolset<Tools>(tools: Tools): Toolset<Api, ListIn<Plain<Tools>>>;
export function toolset(tools: unknown, target?: Target): Toolset<Api, unknown> {
  lastId = (lastId + 1) >>> 0;
  const plain = plainInput(tools);
  const [id, text, options] = [lastId, toText(plain.value), target === undefined ? 'null' : optionsText(target)];
  const [api, converted, list]: [Api | null, Converted | null, string | null] = JSON.parse(
    engine.run(Operation.open, id, text, options) as string,
  );

  /** Runs an operation on this set, which is sent again if the module has dropped it. */
  function run(operation: number, first: string, second?: string, third?: string): string {
    const attempt = () => engine.run(operation, id, first, second, third);
    return (
      attempt() ?? engine.keepingInstance(() => engine.run(Operation.open, id, text, options) && attempt()) ?? 'null'
    );
  }

  return {
    ...restoreConverted(converted ?? { tools: listIn(plain.value, list), changes: [], skipped: [] }, plain),

    read(call) {
      const { name, arguments: given, truncated, namespace, status } = call as Partial<Call> & { status?: unknown };
      const isPlain =
        typeof name === 'string' && typeof given === 'string' && !truncated && !namespace && status === undefined;
      const answer = isPlain ? run(Operation.readText, given, name) : run(Operation.read, toText(call));
      // A call that came through unchanged is answered with the index of its tool.
      if (isPlain && answer[0] !== '{') return { ok: true, name, index: Number(answer), value: JSON.parse(given) };
      const reading: RawReading = JSON.parse(answer);
      if (reading.ok && reading.integers) restoreIntegers(reading, call);
      return reading;
    },

    write: (call) => parseExactly(run(Operation.write, toText(call))) as Call,

    result(call, output, { error = false, api } = {}) {
      const message = isFailure(output) ? output.retry : output instanceof Error ? String(output) : undefined;
      const settings = stringify({ error: error || message !== undefined, api });
      const json = stringify(message ?? (output === undefined ? '' : output));
      return parseExactly(run(Operation.result, toText(call), json, settings)) as never;
    },

    stream<In extends Api>(streamed: Api | undefined = api ?? undefined) {
      if (streamed === undefined) throw new TypeError("these tools are in no API's shape, so name one: stream('chat')");
      const join = (events: string[]) =>
        parseExactly(
          engine.run(Operation.join, 0, `[${events.join(',')}]`, stringify(streamed)) as string,
        ) as CallIn<In>[];
      // A wrong API is refused now, and not when the response has been paid for.
      join([]);
      const events: string[] = [];
      return { push: (event) => void events.push(stringify(event)), end: () => join(events) };
    },
  };
}

/** The caller's own tool list, or a list of its one tool. */
function listIn(input: unknown, pointer: string | null): unknown[] {
  const value = typeof input === 'string' ? JSON.parse(input.trimStart()) : input;
  return pointer === null ? [value] : ((valueAt(value, pointer) ?? []) as unknown[]);
}

/** Puts a `bigint` wherever parsing would round. A number that the caller had already parsed stays that number. */
function restoreIntegers(reading: Success & { integers?: [string, string][] }, call: object): void {
  const parsed = new Set<string>();
  JSON.stringify(call, (_, member) => {
    if (typeof member === 'number') parsed.add(String(member));
    return typeof member === 'bigint' ? null : member;
  });
  const exact = (reading.integers ?? []).filter(([, digits]) => !parsed.has(digits));
  reading.value = patchValue(
    reading.value,
    exact.map(([path, digits]) => ({ op: 'replace', path, value: BigInt(digits) })),
  );
  delete reading.integers;
}
