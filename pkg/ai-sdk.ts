// Tools for `generateText` and `streamText`. It imports nothing of the AI SDK, so that it serves versions 6 and 7.

import type { ToolSet } from 'ai';
import { isProviderTool } from './core/plain/ai-sdk.js';
import { langChainSchema } from './core/plain/flatten.js';
import { isObject, type Members } from './core/plain/members.js';
import type { Target } from './core/types.js';
import {
  type Bound,
  bind,
  type Dialect,
  type FittingCall,
  type FrameworkOptions,
  finalOutput,
  fullName,
  inputOf,
  type ListedCall,
  type Notes,
} from './frameworks/binding.js';
import { type AiSdkModel, isBeforeSdk7, modelOutput } from './frameworks/model-output.js';
import { isApproved, withNames } from './frameworks/stored-calls.js';
import { type Packages, targetOf } from './frameworks/target.js';

export type { FittingCall, ListedCall } from './frameworks/binding.js';
export type { AiSdkModel } from './frameworks/model-output.js';

export type AiSdkOptions = FrameworkOptions<AiSdkModel> & {
  /**
   * Keeps the images and PDFs of an MCP result even if this model's package cannot send them. Pass the messages of each
   * step through `fix`, which then moves them into a user turn.
   */
  keepMedia?: boolean;
};

/** Tools for the AI SDK, with the way back. */
export interface AiSdkTools extends Notes {
  /** The value for `tools`, under the names that the model sees. */
  tools: ToolSet;
  /** Reads a call that the SDK hands to you, such as one to a tool without `execute`. `retry` says what is wrong. */
  read(call: { toolName: string; input: unknown }): Promise<FittingCall | { retry: string }>;
  /** UI or model messages in which each call that has a tool's own name has the one that the model sees. */
  rename<Message>(messages: readonly Message[]): Message[];
}

const PACKAGES: Packages = [
  [/^openai\.chat$/, { provider: 'openai', api: 'chat' }],
  [/^openai\.responses$/, { provider: 'openai', api: 'responses' }],
  [/^anthropic\.messages$/, { provider: 'anthropic' }],
  [/^google\.generative-ai$/, { provider: 'gemini' }],
  [/^gateway$/, { provider: 'vercel' }],
];

function targetFor({ model, ...options }: AiSdkOptions): Target {
  // What suits `parameters` suits the other field too.
  if (typeof model !== 'object') return { model, geminiField: 'parameters' };
  const { provider, modelId } = model;
  return {
    ...targetOf(PACKAGES, provider, options),
    model: modelId,
    ...(isBeforeSdk7(model) && { geminiField: 'parameters' }),
  };
}

/** The SDK takes JSON Schema, and makes Gemini's dialect of it by itself. It would drop a `nullable`. */
function withoutNullable(schema: unknown): unknown {
  if (!isObject(schema)) return schema;
  const { nullable, ...copy } = schema;
  if (typeof copy.type === 'string') copy.type = copy.type.toLowerCase();
  if (copy.items) copy.items = withoutNullable(copy.items);
  if (Array.isArray(copy.anyOf)) copy.anyOf = copy.anyOf.map(withoutNullable);
  if (isObject(copy.properties)) {
    const properties = Object.entries(copy.properties).map(([key, member]) => [key, withoutNullable(member)]);
    copy.properties = Object.fromEntries(properties);
  }
  if (nullable !== true) return copy;
  const { description, ...branch } = copy;
  const branches = Array.isArray(branch.anyOf) ? branch.anyOf : [branch];
  return { ...(description !== undefined && { description }), anyOf: [...branches, { type: 'null' }] };
}

type Handler = (input: unknown, context: { abortSignal?: AbortSignal }) => unknown;

function handlerOf({ original: { entry, tool } }: Bound, run: AiSdkOptions['run']) {
  return (call: FittingCall, context: Parameters<Handler>[1]) => {
    const signal = context.abortSignal;
    if (entry.kind === 'langchain') return (tool.invoke as (...args: unknown[]) => unknown)(call.value, { signal });
    return typeof tool.execute === 'function'
      ? tool.execute(inputOf(call), context)
      : run?.(call as ListedCall, { signal });
  };
}

/** A call that waited for approval may have been made by another provider's model, in the shape that it was given. */
async function readCall(bound: Bound, input: unknown, context: unknown): ReturnType<Bound['read']> {
  const call = await bound.read(input);
  return 'retry' in call && isApproved(context) ? ((await bound.readStored(input)) ?? call) : call;
}

/** The SDK tells the model the message of what a handler throws. */
async function readOrThrow(bound: Bound, input: unknown, context: unknown): Promise<FittingCall> {
  const call = await readCall(bound, input, context);
  if ('retry' in call) throw new Error(call.retry);
  return call;
}

function executeOf(bound: Bound, run: AiSdkOptions['run']): Handler | undefined {
  const { entry, tool } = bound.original;
  // A tool of the AI SDK that has no `execute` is meant to end the step.
  const isRunnable =
    typeof tool.execute === 'function' || entry.kind === 'langchain' || (entry.kind === 'plain' && run);
  if (!isRunnable) return undefined;
  const handle = handlerOf(bound, run);
  if (Object(tool.execute)[Symbol.toStringTag] !== 'AsyncGeneratorFunction')
    return async (input, context) => finalOutput(handle(await readOrThrow(bound, input, context), context));
  return async function* (input, context) {
    yield* handle(await readOrThrow(bound, input, context), context) as AsyncIterable<unknown>;
  };
}

/** The members of an AI SDK tool that hold or take its input, for the input as the model sends it. */
function hooksOf(bound: Bound): Members {
  const { needsApproval, onInputAvailable, toModelOutput, inputExamples } = bound.original.tool;
  const hooks: Members = {};
  if (typeof needsApproval === 'function') {
    hooks.needsApproval = async (input: unknown, context: unknown) => {
      const call = await readCall(bound, input, context);
      // What cannot be judged is never waved through.
      return 'retry' in call || needsApproval(inputOf(call), context);
    };
  }
  if (typeof onInputAvailable === 'function') {
    hooks.onInputAvailable = async (event: Members) => {
      const call = await bound.read(event.input);
      if (!('retry' in call)) await onInputAvailable({ ...event, input: inputOf(call) });
    };
  }
  if (typeof toModelOutput === 'function') {
    hooks.toModelOutput = async (event: Members) => {
      const read = await bound.read(event.input);
      const call = 'retry' in read ? await bound.readStored(event.input) : read;
      // A stored call may be to an earlier version of the tool.
      return toModelOutput(call ? { ...event, input: inputOf(call) } : event);
    };
  }
  if (Array.isArray(inputExamples))
    hooks.inputExamples = inputExamples.map((example) => ({ ...example, input: bound.write(example.input) }));
  return hooks;
}

function sdkTool(bound: Bound, options: AiSdkOptions, { api, isOpenApi }: Dialect): Members {
  const { entry, tool } = bound.original;
  const toModelOutput = ({ output }: Members) => modelOutput(output, api, options);
  const own = entry.kind === 'ai-sdk' ? { ...tool, ...hooksOf(bound) } : { toModelOutput };
  return {
    ...own,
    description: typeof tool.description === 'function' ? tool.description : bound.description,
    // As `jsonSchema()` makes it. It has no `validate`, because the SDK would replay what that returns to the model.
    inputSchema: {
      [Symbol.for('vercel.ai.schema')]: true,
      jsonSchema: isOpenApi ? withoutNullable(bound.schema) : bound.schema,
      validate: undefined,
    },
    strict: bound.strict,
    execute: executeOf(bound, options.run),
  };
}

/**
 * Converts tools for a model, and gives them as the AI SDK runs them. Each handler gets its input in the shape of its
 * own schema, while the conversation keeps each call as the model sent it.
 *
 * @param tools The AI SDK's record, LangChain's tools, an MCP listing, or a list that mixes them.
 * @throws Error, without `lossy`, for a tool that cannot be sent.
 */
export function aiSdkTools(tools: unknown, options: AiSdkOptions): AiSdkTools {
  if (typeof options !== 'object' || options === null)
    throw new TypeError('`aiSdkTools` needs a target, as in aiSdkTools(tools, { model })');
  const { model: _, keepMedia: _keepMedia, ...stated } = options;
  const { bound, others, dialect, ...notes } = bind(
    tools,
    { ...targetFor(options), ...stated },
    { passesThrough: (entry) => entry.kind === 'ai-sdk' && isProviderTool(entry.tool), langChainSchema },
  );
  const named = bound.map((tool) => [tool.name, sdkTool(tool, options, dialect)] as const);
  const provided = others.flatMap((entry) => (entry.kind === 'ai-sdk' ? [[entry.name, entry.tool] as const] : []));
  const record = Object.fromEntries([...named, ...provided]);
  if (Object.keys(record).length < named.length + provided.length)
    throw new TypeError("a provider's tool has the name of another tool");
  return {
    tools: record as ToolSet,
    ...notes,
    rename: (messages) => withNames(messages, new Map(bound.map(({ original, name }) => [fullName(original), name]))),
    async read({ toolName, input }) {
      const tool = bound.find(({ name }) => name === toolName);
      return tool ? tool.read(input) : { retry: `There is no tool named ${JSON.stringify(toolName)}.` };
    },
  };
}
