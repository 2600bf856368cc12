// What the frameworks' entry points share: each tool as it is declared to the model, tied to the tool that it runs.

import type { Reading, ReadOptions } from '../calls/read.js';
import { type Toolset, toolsetOf } from '../calls/toolset.js';
import { stringify } from '../core/integers.js';
import { isProviderTool, sdkSchema } from '../core/plain/ai-sdk.js';
import { type Entry, entriesOf } from '../core/plain/entries.js';
import { chatTool } from '../core/plain/flatten.js';
import { plainSchema } from '../core/plain/holders.js';
import { plainInput } from '../core/plain/input.js';
import { isObject, type Members } from '../core/plain/members.js';
import type { ConvertOptions, JsonSchema } from '../core/types.js';
import { ARGUMENT_SCHEMA_KEYS } from '../generated/keys.js';
import type { Api, Change, Skipped, Success } from '../generated/types.js';

/** A call that fits its tool, under the tool's own name and in the shape of its own schema. */
export type FittingCall = Omit<Success, 'index'> & { parsed?: unknown };

/** A call to a tool without a handler. Its arguments are an object, as MCP and every provider's tools demand. */
export type ListedCall = FittingCall & { value: Record<string, unknown> };

/** A target whose `model` may be the framework's own, and what to do with calls. */
export type FrameworkOptions<Model> = Omit<ConvertOptions, 'model' | 'provider'> &
  ReadOptions & {
    /** By default the one that `model` belongs to. */
    provider?: ConvertOptions['provider'] | (string & {});
    /** The framework's model, which says where the tools are going, or a model's name. */
    model?: Model | string;
    /** Runs the tools that have no handler of their own, such as those of an MCP server's listing. */
    run?: (call: ListedCall, context: { signal?: AbortSignal }) => unknown;
  };

/** What became of the tools. */
export interface Notes {
  /** What was changed for the target. Each pointer leads to a tool in the input. */
  changes: Change[];
  /** With `lossy`, the tools that could not be sent. */
  skipped: Skipped[];
}

/** A function tool of the input. */
export interface Original {
  entry: Entry;
  tool: Members;
  name: string;
  namespace: string | undefined;
}

/** A function as the target takes it. */
export interface Bound {
  original: Original;
  name: string;
  description: string | undefined;
  schema: JsonSchema;
  strict: boolean | undefined;
  /** Reads the arguments that the model sent. */
  read(args: unknown): Promise<FittingCall | { retry: string }>;
  /** Reads arguments that a model of another target sent, if they have only one meaning. */
  readStored(args: unknown): Promise<FittingCall | undefined>;
  /** The arguments that the model would send for a value of the original schema. */
  write(value: unknown): unknown;
}

/** How the target is spoken to. */
export interface Dialect {
  api: Api;
  /** Whether the schemas are in Gemini's older form. */
  isOpenApi: boolean;
}

/** What differs between frameworks. */
interface Framework {
  /** Whether the framework sends this tool by itself, as it does a provider's own. */
  passesThrough(entry: Entry): boolean;
  langChainSchema(tool: Members): unknown;
}

/** The object that has a function's name and schema, in any API's shape. */
function definitionOf(tool: unknown): Members | undefined {
  if (!isObject(tool)) return undefined;
  const definition = [tool.function, tool.toolSpec].find(isObject) ?? tool;
  const isFunction = tool.type === undefined || tool.type === 'function';
  return isFunction && typeof definition.name === 'string' ? definition : undefined;
}

export const isFunctionEntry = (entry: Entry): boolean =>
  entry.kind === 'ai-sdk' ? !isProviderTool(entry.tool) : entry.kind !== 'plain' || !!definitionOf(entry.tool);

function originalOf(entry: Entry, namespace: string | undefined): Original {
  const tool = entry.kind === 'plain' ? definitionOf(entry.tool) : entry.tool;
  if (tool === undefined || !isFunctionEntry(entry))
    throw new TypeError(`the value at ${JSON.stringify(entry.pointer)} is not a tool that this framework can send`);
  return { entry, tool, name: entry.kind === 'ai-sdk' ? entry.name : String(tool.name), namespace };
}

/** No framework has namespaces, so a tool in one gets its name as a prefix. */
export const fullName = ({ name, namespace }: Original) => (namespace === undefined ? name : `${namespace}__${name}`);

function declare(original: Original, framework: Framework): Members {
  const { entry, tool, name } = original;
  if (entry.kind === 'ai-sdk') return chatTool(fullName(original), tool, sdkSchema(tool, name));
  if (entry.kind === 'langchain') return chatTool(fullName(original), tool, framework.langChainSchema(tool));
  const schema = schemaIn(tool);
  // The core says what is wrong with a schema under some other key.
  if (schema === undefined) return { ...tool, name: fullName(original) };
  return chatTool(fullName(original), tool, plainSchema(schema, 'parameters', name));
}

function schemaIn(definition: Members): unknown {
  const schema = ARGUMENT_SCHEMA_KEYS.map((key) => definition[key]).find((member) => member != null);
  // Converse keeps the schema one level down.
  return isObject(schema) && isObject(schema.json) && Object.keys(schema).length === 1 ? schema.json : schema;
}

/** These schemas were made from the libraries' own, whose parsers the set has to look for. */
const setOf = (declared: unknown[], target: object) =>
  toolsetOf({ ...plainInput(declared), isOriginal: false }, target) as Toolset & { api: Api };

/** A target for each way in which arguments are commonly reshaped. The first leaves them as they are. */
const SHAPES: ConvertOptions[] = [
  { provider: 'compatible', strict: false },
  { provider: 'openai', strict: true },
  { provider: 'anthropic', strict: false },
  { provider: 'anthropic', strict: true },
  { provider: 'gemini', geminiField: 'parameters' },
];

async function readInAnyShape(declared: unknown, args: unknown, original: Original): Promise<FittingCall | undefined> {
  const meanings = new Map<string, FittingCall>();
  for (const target of SHAPES) {
    const set = setOf([declared], { ...target, lossy: true });
    const [definition] = definitionsIn(set);
    if (!definition) continue;
    const call = fitting(await set.readAsync({ name: definition.name, arguments: args ?? {} }), original);
    if (!('retry' in call)) meanings.set(stringify(call.value), call);
  }
  return meanings.size === 1 ? [...meanings.values()][0] : undefined;
}

const definitionsIn = ({ tools }: Toolset) =>
  (tools as Members[]).flatMap((tool) => (tool.functionDeclarations as Members[]) ?? [tool]).map(definitionOf);

/** Converts the functions among `tools`. `others` are the entries that the framework sends by itself. */
export function bind(
  tools: unknown,
  { repair, bigint, run: _, ...target }: FrameworkOptions<never>,
  framework: Framework,
): Notes & { bound: Bound[]; others: Entry[]; dialect: Dialect } {
  const originals: Original[] = [];
  const others: Entry[] = [];
  const collect = (entry: Entry, namespace?: string): void => {
    if (entry.kind === 'namespace') {
      const inner = [namespace, entry.tool.name].filter((part) => part !== undefined).join('__');
      for (const member of entry.members) collect(member, inner);
    } else if (framework.passesThrough(entry)) others.push(entry);
    else originals.push(originalOf(entry, namespace));
  };
  const isEmptyRecord = isObject(tools) && Object.keys(tools).length === 0;
  if (!isEmptyRecord) for (const entry of entriesOf(tools)) collect(entry);
  if (originals.length === 0)
    return { bound: [], others, dialect: { api: 'chat', isOpenApi: false }, changes: [], skipped: [] };

  const declared = originals.map((original) => declare(original, framework));
  // A framework finds a tool by name, for stored calls and for policies too, so the name has to outlast a failover.
  const set = setOf(declared, { portableNames: true, ...target });
  const originalAt = (pointer: string) => originals[Number(pointer.split('/')[1])];
  const restore = <Note extends { pointer: string }>(note: Note): Note => ({
    ...note,
    pointer: originalAt(note.pointer)?.entry.pointer ?? '',
  });
  const left = new Set(set.skipped.map(({ pointer }) => originalAt(pointer)));
  const definitions = new Map(definitionsIn(set).map((definition) => [definition?.name, definition]));
  const kept = originals.filter((original) => !left.has(original));
  if (definitions.size !== kept.length) throw new TypeError('two tools have the same name: put one in a namespace');

  const bound = [...definitions.values()].map((definition = {}, position): Bound => {
    const original = kept[position] as Original;
    const name = String(definition.name);
    return {
      original,
      name,
      description: definition.description as string | undefined,
      schema: (schemaIn(definition) ?? { type: 'object', properties: {} }) as JsonSchema,
      strict: definition.strict as boolean | undefined,
      read: async (args) => fitting(await set.readAsync({ name, arguments: args ?? {} }, { repair, bigint }), original),
      readStored: (args) => readInAnyShape(declared[originals.indexOf(original)], args, original),
      write(value) {
        const written = set.write({ name: fullName(original), index: originals.indexOf(original), value }).arguments;
        return typeof written === 'string' ? JSON.parse(written) : written;
      },
    };
  });
  const isOpenApi = target.geminiField === 'parameters' && set.tools.some((tool) => 'functionDeclarations' in tool);
  const dialect = { api: set.api, isOpenApi };
  return { bound, others, dialect, changes: set.changes.map(restore), skipped: set.skipped.map(restore) };
}

function fitting(reading: Reading, { name, namespace }: Original): FittingCall | { retry: string } {
  if (!reading.ok) return { retry: reading.retry };
  const parsed = 'parsed' in reading && { parsed: reading.parsed };
  return { name, ...(namespace !== undefined && { namespace }), value: reading.value, ...parsed };
}

/** What a handler with a library's schema expects. */
export const inputOf = (call: FittingCall): unknown => ('parsed' in call ? call.parsed : call.value);

const isAsyncIterable = (value: unknown): value is AsyncIterable<unknown> =>
  isObject(value) && Symbol.asyncIterator in value;

/** A handler may give its output as the last of several values. */
export async function finalOutput(output: unknown): Promise<unknown> {
  if (!isAsyncIterable(output)) return output;
  let last: unknown;
  for await (const value of output) last = value;
  return last;
}
