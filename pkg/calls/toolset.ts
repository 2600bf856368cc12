import { Binaries } from '../core/binary.js';
import { optionsText } from '../core/check.js';
import { conversionNotes } from '../core/conversion.js';
import { parseExactly, stringify } from '../core/integers.js';
import { type Plain, type PlainInput, plainInput } from '../core/plain/input.js';
import { toText } from '../core/serialize.js';
import type { ApiOf, ConvertOptions, OrOwnProvider, ToolShapes } from '../core/types.js';
import type { Api, Call, Change, Skipped, Success } from '../generated/types.js';
import { valueAt } from '../source/value.js';
import { engine, newSource } from './engine.js';
import type { Whole } from './partial.js';
import { Reader, type Reading, type ReadOptions, type RepairedReading } from './read.js';
import { receive } from './receive.js';
import { append, parseReply, type Reply, responseText } from './reply.js';
import { type AnsweringTurns, type Outcome, outputJson, type ResultShapes, withSdkKeys } from './result.js';
import { type CallIn, type CallStream, callStream } from './stream.js';
import type { Turn } from './turns.js';
import type { SuccessOf } from './typed.js';

type Repairing = ReadOptions & { repair: true };

/** Tools as they are sent, with the way back. It needs no closing. */
export interface Toolset<Shape extends Api = Api, Tools = ToolShapes[Shape][], Fitting = Success> {
  /** The API that the tools are for. Without a target, their shape may not show one. */
  readonly api: Shape | undefined;
  /** The value for the request's tool list. */
  readonly tools: Tools;
  /** The same as JSON text, which keeps every digit of an integer that a number would round. */
  readonly json: string;
  /** What was changed for the target. */
  readonly changes: Change[];
  /** With `lossy`, the tools that could not be sent. */
  readonly skipped: Skipped[];
  /**
   * Undoes aliases and rewrites, and validates against the original schema. It never guesses. An integer that a number
   * cannot hold comes back as a `bigint`. A schema of Zod or its kin also parses the value, which gives `parsed`.
   *
   * @param call A `Call`, or a call in any API's own shape.
   */
  read<Given extends Call | object>(call: Whole<Given>, options: Repairing): RepairedReading<Fitting>;
  read<Given extends Call | object>(call: Whole<Given>, options: ReadOptions | undefined): Reading<Fitting>;
  read<Given extends Call | object>(call: Whole<Given>): Reading<Fitting>;
  /** The same, for schemas whose own parsing is asynchronous. */
  readAsync<Given extends Call | object>(call: Whole<Given>, options: Repairing): Promise<RepairedReading<Fitting>>;
  readAsync<Given extends Call | object>(
    call: Whole<Given>,
    options: ReadOptions | undefined,
  ): Promise<Reading<Fitting>>;
  readAsync<Given extends Call | object>(call: Whole<Given>): Promise<Reading<Fitting>>;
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
   * @throws Error if the output has media that this API's results have no place for. `results` sends that.
   */
  result<In extends Api = Shape>(
    call: Call | object,
    output: unknown,
    options?: { error?: boolean; api?: In },
  ): ResultShapes[NoInfer<In>];
  /**
   * The turns that answer all calls of one turn, to add to the conversation. Media that the results have no place for
   * follows them in a user turn, marked as the tools' output.
   */
  results<In extends Api = Shape>(outcomes: readonly Outcome[], options?: { api?: In }): AnsweringTurns[NoInfer<In>][];
  /** Starts joining a streamed response. By default it is in the target's API. */
  stream<In extends Api = Shape>(api?: In): CallStream<NoInfer<In>>;
  /**
   * Reads a whole response, as an SDK returns it or as JSON text.
   *
   * @param api By default the target's. Without a target, the response's shape decides.
   * @throws Error for an error's body, or for what is no response of that API.
   */
  reply<In extends Api = Shape>(response: unknown, api?: In): Reply<NoInfer<In>>;
  /**
   * Waits for whatever a client's call gives, and reads it: a whole response, a stream, or the `Response` of `fetch`.
   *
   * @throws Error as `reply` does, for a failed HTTP status, and for a stream that breaks off before any call.
   */
  receive<In extends Api = Shape>(response: unknown, api?: In): Promise<Reply<NoInfer<In>>>;
  /** A conversation in which the user has said `text`. */
  prompt<In extends Api = Shape>(text: string, api?: In): Turn<NoInfer<In>>[];
  /**
   * A copy of a request, or of its list of turns, with the model's turn and one result for each of its calls.
   *
   * @param outputs One for each of `reply.calls`, in their order. Each is as for `result`.
   * @throws TypeError if an output is missing, surplus or still a promise.
   */
  append<Request extends object | string>(request: Request, reply: Reply, outputs: readonly unknown[]): Request;
}

/** The type of the tool list in an input. */
type ListIn<Input> = Input extends readonly (infer Tool)[]
  ? Writable<Tool>[]
  : Input extends { tools: readonly (infer Tool)[]; name?: never }
    ? Writable<Tool>[]
    : unknown[];

/** Tools are inferred as constants for the sake of their names, and the SDKs take nothing that is `readonly`. */
type Writable<Value> = Value extends (...args: never) => unknown
  ? Value
  : Value extends object
    ? { -readonly [Key in keyof Value]: Writable<Value[Key]> }
    : Value;

/**
 * Converts tools for a target, and reads the model's calls back into the shape that the original handlers expect.
 *
 * @param tools Tools in any shape: a value, or its JSON text. Schemas may be Zod's, and tools the AI SDK's.
 * @param target Without one, the tools are taken as they are, or as `plainTools` gives them. `lossy` alone is none.
 * @throws Error, without `lossy`, for a tool that cannot be sent.
 */
export function toolset<const To extends OrOwnProvider<ConvertOptions>, const Tools = unknown>(
  tools: Tools,
  target: To,
): Toolset<ApiOf<To>, ToolShapes[ApiOf<To>][], SuccessOf<Tools>>;
export function toolset<const Tools>(tools: Tools): Toolset<Api, ListIn<Plain<Tools>>, SuccessOf<Tools>>;
export function toolset(tools: unknown, target?: OrOwnProvider<ConvertOptions>): Toolset<Api, unknown, unknown> {
  return toolsetOf(plainInput(tools), target);
}

/** The set of tools that are plain JSON already. */
export function toolsetOf(plain: PlainInput, target?: OrOwnProvider<ConvertOptions>): Toolset<Api, unknown, unknown> {
  const hasTarget = target !== undefined && Object.keys(target ?? {}).join() !== 'lossy';
  const source = newSource(toText(plain.value), hasTarget ? optionsText(target) : 'null');
  const { api, listPointer, conversion } = engine.call('openToolset', source);
  const { json, ...notes } = conversion ?? { json: undefined, changes: [], skipped: [] };
  const list = json === undefined ? listIn(plain.value, listPointer, JSON.parse) : JSON.parse(json);
  const reader = new Reader(source, plain.isOriginal ? undefined : plain.value);

  function stream<In extends Api>(streamed: Api | undefined = api): CallStream<In> {
    if (streamed === undefined) throw new TypeError("these tools are in no API's shape, so name one: stream('chat')");
    return callStream<In>(streamed, reader);
  }

  function reply<In extends Api>(response: unknown, named?: In): Reply<In> {
    const binaries = new Binaries();
    return parseReply(engine.call('reply', source, responseText(response, binaries), named), binaries);
  }

  return {
    api,
    tools: list,
    ...conversionNotes(notes, plain, target),

    get json() {
      return json ?? stringify(listIn(source.tools, listPointer, parseExactly));
    },

    read: (call: object, options?: ReadOptions) => reader.read(call, options) as never,
    readAsync: (call: object, options?: ReadOptions) => reader.readAsync(call, options) as never,

    write: (call) => parseExactly(engine.call('write', source, toText(call))) as Call,

    result(call, output, { error, api } = {}) {
      const { json, failed } = outputJson({ output, error });
      return withSdkKeys(parseExactly(engine.call('result', source, toText(call), json, { failed, api }))) as never;
    },

    results(outcomes, { api } = {}) {
      const texts = outcomes.map((outcome) => ({ call: toText(outcome.call), ...outputJson(outcome) }));
      const turns = parseExactly(engine.call('results', source, stringify(texts), api)) as never[];
      return turns.map(withSdkKeys);
    },

    stream,
    reply,
    receive: (response, named) =>
      receive(response, { whole: (whole) => reply(whole, named), stream: () => stream(named) }),
    prompt: (text, named) => JSON.parse(engine.call('prompt', source, requireText(text), named)),
    append: (request, last, outputs) => append(source, request, last, outputs) as never,
  };
}

function requireText(text: unknown): string {
  if (typeof text !== 'string') throw new TypeError('a prompt has to be a string');
  return text;
}

/** The caller's own tool list, or a list of its one tool. */
function listIn(input: unknown, pointer: string | undefined, parse: (json: string) => unknown): unknown[] {
  const value = typeof input === 'string' ? parse(input.trimStart()) : input;
  return pointer === undefined ? [value] : ((valueAt(value, pointer) ?? []) as unknown[]);
}
