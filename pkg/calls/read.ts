import { stringify } from '../core/integers.js';
import { isObject, type Members } from '../core/plain/members.js';
import { type Parser, parserOf } from '../core/plain/standard-schema.js';
import { toText } from '../core/serialize.js';
import { ARGUMENT_SCHEMA_KEYS, ENVELOPE_KEYS, TOOL_HOLDER_KEYS } from '../generated/keys.js';
import type { Failure, Repair, Success } from '../generated/types.js';
import { bigintPaths, parseArguments } from './arguments.js';
import { engine } from './engine.js';
import { type Candidate, parseLater, parseNow } from './parser.js';
import type { Source } from './source.js';

/** Up to this length, copying each character is quicker than calling the encoder. */
const LONGEST_SHORT_TEXT = 128;

/** A call that fits its tool, or why it must not be run. */
export type Reading<Fitting = Success> = ({ ok: true } & Fitting) | ({ ok: false } & Failure);

/** How to read a call. */
export interface ReadOptions {
  /** Repairs slips that have only one reading, such as a fence or a quoted number, and lists them in `repairs`. */
  repair?: boolean;
  /** `false` refuses an integer that a number cannot hold, for a value that goes on to `JSON.stringify` or an MCP client. */
  bigint?: boolean;
}

/** A reading with what was repaired for it. */
export type RepairedReading<Fitting = Success> = Reading<Fitting & { repairs: Repair[] }>;

/** A tool, and its parser if its schema is a library's. */
interface Parsing {
  namespace: string | undefined;
  index: number;
  parser: Parser | undefined;
}

/** Reads the calls of one set. */
export class Reader {
  readonly source: Source;
  readonly #parsings = new Map<string, Parsing[]>();
  #hasParsers = false;

  /** @param converted The plain tools, if any schema was a library's. */
  constructor(source: Source, converted: unknown) {
    this.source = source;
    this.#collect(converted, undefined, 0);
  }

  read(call: object, options?: ReadOptions): Reading {
    return this.#finish(this.#withParser(call, options, parseNow), options);
  }

  async readAsync(call: object, options?: ReadOptions): Promise<Reading> {
    return this.#finish(await this.#withParser(call, options, parseLater), options);
  }

  #finish(reading: Reading, options: ReadOptions | undefined): Reading {
    if (reading.ok && options?.bigint === false) {
      const issues = bigintPaths(reading.value).map((path) => ({ path, message: 'the number has too many digits' }));
      if (issues.length > 0) return this.#refuse(reading, JSON.stringify(issues));
    }
    return options?.repair ? withRepairs(reading) : reading;
  }

  #refuse({ name, namespace, index, value }: Success, issues: string): Reading {
    const reading = stringify({ name, namespace, index, value });
    return { ok: false, ...engine.call('refuseReading', this.source, reading, issues) };
  }

  #validate(call: object, options: ReadOptions | undefined): Reading {
    if (Object(call).partial === true) throw new TypeError('a partial call is only for showing: read those of `end()`');
    if (options?.repair) return this.#repair(call);
    if (!isPlain(call)) return parseArguments(engine.call('read', this.source, toText(call)), call) as Reading;
    const { name, arguments: given } = call;
    const isShort = given.length <= LONGEST_SHORT_TEXT && given.isWellFormed();
    const answer = engine.call(isShort ? 'readShortText' : 'readText', this.source, this.source.id, name, given);
    // A call that came through unchanged is answered with the index of its tool.
    if (typeof answer === 'number') return { ok: true, name, index: answer, value: parseArguments(given, call) };
    return parseArguments(answer, call) as Reading;
  }

  #repair(call: object): RepairedReading {
    const { reading: json, repairs } = engine.call('readRepairing', this.source, toText(call));
    const reading = parseArguments(json, call) as Reading;
    return reading.ok ? { ...reading, repairs } : reading;
  }

  #withParser<Parsed>(
    call: object,
    options: ReadOptions | undefined,
    parse: (...args: Parameters<typeof parseNow<Reading, Reading>>) => Parsed,
  ): Parsed | Reading {
    const reading = this.#validate(call, options);
    if (!this.#hasParsers) return reading;
    const candidate = reading.ok
      ? { ...reading, paths: [] }
      : reading.reason === 'invalid' && this.#unfit(call, options);
    if (!candidate) return reading;
    const { paths: _, ...success } = candidate;
    const parser = this.parserFor(success) ?? ((value) => ({ value }));
    return parse(parser, candidate, {
      accept: () => ({ ok: true, ...success }),
      refuse: (issues) => this.#refuse(success, issues),
      refused: reading.ok ? undefined : reading,
    });
  }

  #unfit(call: object, options: ReadOptions | undefined): (Success & Candidate) | null {
    const json = engine.call('unfitCall', this.source, toText(call), Boolean(options?.repair));
    return parseArguments(json, call) as (Success & Candidate) | null;
  }

  parserFor({ name, namespace, index }: Omit<Success, 'value'>): Parser | undefined {
    const named = this.#parsings.get(name) ?? [];
    const meant = named.find((tool) => tool.namespace === namespace && tool.index === index);
    return (named.length === 1 ? named[0] : meant)?.parser;
  }

  /** `index` is the place of the nearest item of a list. */
  #collect(holder: unknown, namespace: string | undefined, index: number): void {
    if (Array.isArray(holder)) {
      for (const [position, item] of holder.entries()) this.#collect(item, namespace, position);
    } else if (isObject(holder)) {
      const { name, type } = holder;
      if (typeof name === 'string' && type !== 'namespace') {
        const parser = toolParser(holder);
        this.#hasParsers ||= parser !== undefined;
        this.#parsings.set(name, [...(this.#parsings.get(name) ?? []), { namespace, index, parser }]);
      }
      const inner = type === 'namespace' && typeof name === 'string' ? name : namespace;
      for (const key of [...TOOL_HOLDER_KEYS, ...ENVELOPE_KEYS]) this.#collect(holder[key], inner, index);
    }
  }
}

/** A value that only its parser's coercions have saved had no repairs. */
const withRepairs = (reading: Reading): Reading =>
  reading.ok && !('repairs' in reading) ? Object.assign(reading, { repairs: [] }) : reading;

function toolParser(definition: Members): Parser | undefined {
  // Converse keeps the schema one level down.
  const schemas = ARGUMENT_SCHEMA_KEYS.flatMap((key) => [definition[key], Object(definition[key]).json]);
  return schemas.map(parserOf).find(Boolean);
}

/** Whether a call's name and the text of its arguments are all that bears on reading it. */
function isPlain(call: object): call is { name: string; arguments: string } {
  const { name, arguments: given, truncated, namespace, status, type, toolset_name } = call as Record<string, unknown>;
  const hasMore = truncated || namespace || status || type || toolset_name;
  return typeof name === 'string' && typeof given === 'string' && !hasMore;
}
