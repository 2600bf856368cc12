import { Binaries } from '../core/binary.js';
import { parseExactly, roundsAnInteger } from '../core/integers.js';
import { isObject, type Members } from '../core/plain/members.js';
import { toText } from '../core/serialize.js';
import { NEXT_REQUEST_KEYS } from '../generated/keys.js';
import type { Reply as AnyReply, Api } from '../generated/types.js';
import { engine } from './engine.js';
import { outputJson, withSdkKeys } from './result.js';
import type { Source } from './source.js';
import type { CallIn } from './stream.js';
import type { ModelTurn } from './turns.js';

/** One response of a model, whole or streamed. It is plain data, and can be stored until its calls are answered. */
export interface Reply<Shape extends Api = Api> extends AnyReply {
  calls: CallIn<Shape>[];
  turns: ModelTurn<Shape>[];
}

/** How the core says that a request goes on. */
interface NextRequest {
  /** The member that holds the history, unless the request is that list. */
  key?: string;
  /** The turns that take the place of the history so far. */
  earlier?: unknown[];
  repeatsReply: boolean;
  results: unknown[];
  settings?: Members;
}

/**
 * Parses JSON that an SDK will write out again. That would throw for a `bigint`, so an integer that a number rounds
 * keeps its digits as raw JSON, in the runtimes that have that.
 */
export function parseToSend(json: string): unknown {
  const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };
  if (!rawJSON || !roundsAnInteger(json)) return JSON.parse(json);
  return JSON.parse(json, (_, value, context?: { source?: string }) =>
    typeof value === 'number' && context?.source && roundsAnInteger(context.source) ? rawJSON(context.source) : value,
  );
}

/** The reply that the core wrote. `binaries` are those that the response came with. */
export function parseReply<Shape extends Api>(json: string, binaries: Binaries): Reply<Shape> {
  const reply = parseExactly(json) as Reply<Shape>;
  const { turns } = roundsAnInteger(json) ? (parseToSend(json) as Reply<Shape>) : reply;
  return { ...reply, turns: binaries.restore(turns).map(withSdkKeys) };
}

/** The JSON of a whole response, which may be that already. */
export function responseText(response: unknown, binaries: Binaries): string {
  if (typeof response === 'string') return response;
  const { then, body, [Symbol.asyncIterator]: iterator } = Object(response);
  if (typeof then === 'function' || typeof iterator === 'function' || typeof body?.getReader === 'function')
    throw new TypeError('this is a promise, a stream or a Response: give it to `receive`, and await that');
  return binaries.stringify(response);
}

/** The request with the reply's turns and the results. It shares the earlier turns with `request`, and reads only one. */
export function append(source: Source, request: unknown, reply: Reply, outputs: readonly unknown[]): unknown {
  const round = roundText(reply, outputs);
  const binaries = new Binaries();
  if (typeof request === 'string')
    return engine.call('appendToText', source, request, round, binaries.stringify(reply.turns));

  const ask = (sample: (turns: unknown[]) => unknown[]) =>
    parseExactly(
      engine.call('nextRequest', source, binaries.stringify(outline(request, sample)), round),
    ) as NextRequest;
  // One turn shows whether the list is of turns. If it is a prompt's parts, the core has to see them all.
  let next = ask((turns) => turns.slice(-1));
  if (next.earlier?.length) next = ask((turns) => turns);

  const { key, earlier, repeatsReply, results, settings } = next;
  const before = earlier ?? ((key === undefined ? request : (request as Members)[key]) as unknown[]);
  const added = [...(repeatsReply ? reply.turns : []), ...results].map(withSdkKeys);
  const history = before.concat(added);
  return key === undefined ? history : { ...(request as Members), ...settings, [key]: history };
}

function roundText(reply: Reply, outputs: readonly unknown[]): string {
  if (!isObject(reply) || !Array.isArray(reply.calls) || !Array.isArray(reply.turns))
    throw new TypeError('this is not a reply: pass what `reply` or `receive` gave for the response');
  if (!Array.isArray(outputs)) throw new TypeError("the outputs have to be a list, in the order of the reply's calls");
  const texts = Array.from(outputs, (output, index) => {
    if (!(index in outputs)) throw new TypeError(`the output at ${index} is missing`);
    if (typeof Object(output).then === 'function') throw new TypeError(`the output at ${index} is a promise: await it`);
    return outputJson({ output });
  });
  const { api, container, calls } = reply;
  return toText({ api, container, calls, outputs: texts });
}

/** The members of a request that bear on how it goes on, with a `sample` of each list. */
function outline(request: unknown, sample: (turns: unknown[]) => unknown[]): unknown {
  const shorten = (member: unknown) => (Array.isArray(member) ? sample(member) : member);
  if (!isObject(request) || Array.isArray(request)) return shorten(request);
  return Object.fromEntries(NEXT_REQUEST_KEYS.map((key) => [key, shorten(request[key])]));
}
