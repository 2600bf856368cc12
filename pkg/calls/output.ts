import { Binaries } from '../core/binary.js';
import { optionsText } from '../core/check.js';
import { stringify } from '../core/integers.js';
import { plainSchema } from '../core/plain/holders.js';
import { isObject } from '../core/plain/members.js';
import { parserOf } from '../core/plain/standard-schema.js';
import { toText } from '../core/serialize.js';
import type { ApiOf, ConvertOptions, JsonSchema, OrOwnProvider } from '../core/types.js';
import type { Api, Change, OutputFailure, Reply } from '../generated/types.js';
import { parseArguments } from './arguments.js';
import { engine, newSource } from './engine.js';
import { type Candidate, parseLater, parseNow } from './parser.js';
import { parseToSend, responseText } from './reply.js';
import type { ValueOf } from './typed.js';

/** What asks for an answer in a schema, in each API's shape. */
export interface FormatShapes {
  /** The value of `response_format`. */
  chat: { type: 'json_schema'; json_schema: { name: string; schema: JsonSchema; strict?: boolean } };
  /** The value of `text.format`. */
  responses: { type: 'json_schema'; name: string; schema: JsonSchema; strict?: boolean };
  /** The value of `output_config.format`. */
  messages: { type: 'json_schema'; schema: JsonSchema };
  /** Members for `generationConfig`, or for the SDK's `config`. */
  'generate-content': { responseMimeType: string; responseJsonSchema?: JsonSchema; responseSchema?: JsonSchema };
  /** The value of `outputConfig.textFormat`. */
  converse: { type: 'json_schema'; structure: { jsonSchema: { name: string; schema: string } } };
  /** The value of `response_format`. */
  interactions: { type: 'text'; mime_type: 'application/json'; schema: JsonSchema };
  /** The value of `format`. */
  ollama: JsonSchema;
}

/** An answer that fits the schema, or why it must not be used. */
export type OutputReading<Fitting = { value: unknown }> = ({ ok: true } & Fitting) | ({ ok: false } & OutputFailure);

/** A structured output as it is asked for, with the way back. It needs no closing. */
export interface Output<Shape extends Api = Api, Fitting = { value: unknown }> {
  /** What asks for the answer in the request. */
  readonly format: Shape extends keyof FormatShapes ? FormatShapes[Shape] : unknown;
  /** What was changed for the target. */
  readonly changes: Change[];
  /**
   * Undoes the rewrites, and validates against the original schema.
   *
   * @param response A whole response, a `Reply`, or the text of the answer.
   * @throws Error for an error's body, or for what is no response of the target's API.
   */
  read(response: object | string): OutputReading<Fitting>;
  /** The same, for a schema whose own parsing is asynchronous. */
  readAsync(response: object | string): Promise<OutputReading<Fitting>>;
}

const isReply = (value: unknown): value is Reply =>
  isObject(value) && typeof value.text === 'string' && typeof value.stop === 'string' && Array.isArray(value.turns);

/**
 * Converts the schema of a structured output for a target, and reads the model's answer back into its original shape.
 *
 * @param schema JSON Schema, as a value or as text, or a schema of Zod or its kin.
 * @param target The schema is made strict where it can be, unless this has `strict: false`.
 * @throws Error if the target cannot be asked for this schema in any form.
 */
export function output<
  Schema,
  const To extends OrOwnProvider<Omit<ConvertOptions, 'lossy' | 'lossyMedia' | 'portableNames'>>,
>(schema: Schema, target: To): Output<ApiOf<To>, ValueOf<Schema>>;
export function output(schema: unknown, target: OrOwnProvider<ConvertOptions>): Output {
  const plain = plainSchema(schema, 'schema', undefined);
  const parser = parserOf(plain);
  const source = newSource(toText(plain), optionsText(target));
  const { json, changes } = engine.call('openOutput', source);

  function answerIn(response: unknown): Pick<Reply, 'text' | 'stop' | 'refusal'> {
    if (typeof response === 'string') return { text: response, stop: 'done' };
    return isReply(response) ? response : engine.call('outputReply', source, responseText(response, new Binaries()));
  }

  function readWith<Parsed>(
    response: unknown,
    parse: (...args: Parameters<typeof parseNow<OutputReading, OutputReading>>) => Parsed,
  ): Parsed | OutputReading {
    const { text, stop, refusal } = answerIn(response);
    const answer = engine.call('readAnswer', source, stringify({ text, stop, refusal }));
    const reading: OutputReading =
      typeof answer === 'string' ? { ok: true, value: parseArguments(answer, {}) } : { ok: false, ...answer };
    if (!parser || (!reading.ok && reading.reason !== 'invalid')) return reading;
    const unfit = () => parseArguments(engine.call('unfitAnswer', source, text), {}) as Candidate | null;
    const candidate = reading.ok ? { value: reading.value, paths: [] } : unfit();
    if (!candidate) return reading;
    const { value } = candidate;
    return parse(parser, candidate, {
      accept: () => ({ ok: true, value }),
      refuse: (issues) => ({ ok: false, ...engine.call('refuseAnswer', source, stringify(value), issues) }),
      refused: reading.ok ? undefined : reading,
    });
  }

  return {
    format: parseToSend(json),
    changes,
    read: (response) => readWith(response, parseNow),
    readAsync: async (response) => readWith(response, parseLater),
  };
}
