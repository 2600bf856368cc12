// Tools for a LangChain agent, or for `bindTools`.

import { ToolMessage } from '@langchain/core/messages';
import {
  DynamicStructuredTool,
  StructuredTool,
  type StructuredToolInterface,
  ToolInputParsingException,
  type ToolRunnableConfig,
} from '@langchain/core/tools';
import { toJsonSchema } from '@langchain/core/utils/json_schema';
import type { Entry } from './core/plain/entries.js';
import { langChainSchema } from './core/plain/flatten.js';
import { isObject, type Members } from './core/plain/members.js';
import { isLibrarySchema } from './core/plain/standard-schema.js';
import type { JsonSchema, Target } from './core/types.js';
import {
  type Bound,
  bind,
  type FittingCall,
  type FrameworkOptions,
  finalOutput,
  inputOf,
  isFunctionEntry,
  type ListedCall,
  type Notes,
} from './frameworks/binding.js';
import { readMcpResult } from './frameworks/mcp-result.js';
import { type Packages, targetOf } from './frameworks/target.js';
import type { Api } from './generated/types.js';

export type { FittingCall, ListedCall } from './frameworks/binding.js';

/** What is read of one of LangChain's chat models. */
export interface LangChainModel {
  _llmType(): string;
  readonly model?: string;
}

export type LangChainOptions = FrameworkOptions<LangChainModel>;

/** Tools for LangChain. */
export interface LangChainTools extends Notes {
  /** The value for an agent's `tools` or for `bindTools`, under the names that the model sees. */
  tools: StructuredToolInterface[];
}

const PACKAGES: Packages = [
  [/^openai$/, { provider: 'openai' }],
  [/^anthropic$/, { provider: 'anthropic' }],
  [/^googlegenerativeai$/, { provider: 'gemini' }],
];

function targetFor({ model, ...options }: LangChainOptions): Target {
  if (typeof model !== 'object') return { model };
  if (typeof model._llmType !== 'function') throw new TypeError('`model` has to be a chat model, or its name');
  return { ...targetOf(PACKAGES, model._llmType(), options), model: model.model };
}

/** LangChain's own converter also knows Zod 3, in which its tools that take one string are written. */
function schemaOf(tool: Members): unknown {
  const isOldZod = isLibrarySchema(tool.schema) && !Object(tool.schema)['~standard']?.jsonSchema;
  return isOldZod ? toJsonSchema(tool.schema as Parameters<typeof toJsonSchema>[0]) : langChainSchema(tool);
}

/** A provider's own tool, as a plain object or as a tool that carries its definition. */
const passesThrough = (entry: Entry): boolean =>
  entry.kind === 'plain'
    ? isObject(entry.tool) && !isFunctionEntry(entry)
    : entry.kind === 'langchain' && Object(entry.tool.extras).providerToolDefinition !== undefined;

/** The message for an MCP server's result, which stays whole as its artifact. */
function mcpMessage(output: unknown, id: string, api: Api): ToolMessage | undefined {
  // Only Anthropic's package sends the attachments of a result as media.
  const result = readMcpResult(output, api === 'messages' ? api : 'chat');
  if (!result) return undefined;
  const { text, attachments, failed } = result;
  // Every package knows an image in Chat's form, should the thread move on.
  const blocks = attachments.map(({ mime, data }) =>
    mime.startsWith('image/')
      ? { type: 'image_url', image_url: { url: `data:${mime};base64,${data}` } }
      : { type: 'file', mimeType: mime, data },
  );
  const content = blocks.length > 0 ? [{ type: 'text', text }, ...blocks] : text;
  return new ToolMessage({ tool_call_id: id, content, status: failed ? 'error' : 'success', artifact: output });
}

/** Declares the converted schema, and hands each call to the original tool, which reports it to the callbacks. */
class ConvertedTool extends StructuredTool<JsonSchema> {
  name: string;
  description: string;
  schema: JsonSchema;
  readonly #bound: Bound;
  readonly #run: LangChainOptions['run'];
  readonly #api: Api;

  constructor(bound: Bound, run: LangChainOptions['run'], api: Api) {
    const { entry, tool } = bound.original;
    const own = entry.kind === 'langchain' ? (tool as Partial<StructuredTool>) : {};
    const { strict } = bound;
    super({ metadata: own.metadata, extras: strict ? { ...own.extras, strict } : own.extras });
    this.name = bound.name;
    this.description = bound.description ?? '';
    this.schema = bound.schema;
    this.returnDirect = own.returnDirect ?? false;
    this.#bound = bound;
    this.#run = run;
    this.#api = api;
  }

  /** In place of LangChain's own validation, which knows neither Gemini's dialect nor what to tell the model. */
  override async invoke(input: unknown, config?: ToolRunnableConfig): Promise<never> {
    const toolCall = isObject(input) && input.type === 'tool_call' ? input : undefined;
    const args = toolCall ? toolCall.args : input;
    const call = await this.#bound.read(args);
    if ('retry' in call) {
      if (typeof toolCall?.id !== 'string') throw new ToolInputParsingException(call.retry, JSON.stringify(args));
      return new ToolMessage({
        name: this.name,
        tool_call_id: toolCall.id,
        content: call.retry,
        status: 'error',
      }) as never;
    }
    const given = toolCall ? { ...toolCall, name: call.name, args: call.value } : call.value;
    const output: unknown = await this.#runnerOf(call).invoke(given as never, config);
    // Gemini pairs a result with its call by this name.
    if (ToolMessage.isInstance(output)) output.name = this.name;
    return output as never;
  }

  protected _call(args: unknown, _: unknown, config?: ToolRunnableConfig): Promise<unknown> {
    return this.invoke(args, config);
  }

  #runnerOf(call: FittingCall): StructuredToolInterface {
    const { entry, tool } = this.#bound.original;
    if (entry.kind === 'langchain') return tool as unknown as StructuredToolInterface;
    const func = async (_input: unknown, _manager: unknown, { signal, toolCall }: ToolRunnableConfig = {}) => {
      const output = await finalOutput(
        typeof tool.execute === 'function'
          ? tool.execute(inputOf(call), { toolCallId: toolCall?.id, messages: [], abortSignal: signal })
          : this.#run?.(call as ListedCall, { signal }),
      );
      return (toolCall?.id && mcpMessage(output, toolCall.id, this.#api)) || output;
    };
    return new DynamicStructuredTool({ name: call.name, description: this.description, schema: {}, func });
  }
}

function requireRunnable({ original: { entry, tool, name } }: Bound, run: LangChainOptions['run']): void {
  if (entry.kind === 'langchain') return;
  if (tool.needsApproval)
    throw new TypeError(`${JSON.stringify(name)} has \`needsApproval\`, which LangChain would not ask for`);
  if (typeof tool.execute !== 'function' && !run)
    throw new TypeError(`${JSON.stringify(name)} has no handler, so give the option \`run\``);
}

/**
 * Converts tools for a model, and gives them as LangChain runs them. Each handler gets its input in the shape of its
 * own schema, while the conversation keeps each call as the model sent it.
 *
 * @param tools LangChain's tools, the AI SDK's record, an MCP listing, or a list that mixes them.
 * @throws Error, without `lossy`, for a tool that cannot be sent. TypeError for one that cannot be run.
 */
export function langChainTools(tools: unknown, options: LangChainOptions): LangChainTools {
  if (typeof options !== 'object' || options === null)
    throw new TypeError('`langChainTools` needs a target, as in langChainTools(tools, { model })');
  const { model: _, ...stated } = options;
  const target = { ...targetFor(options), geminiField: 'parameters' as const, ...stated };
  const { bound, others, dialect, changes, skipped } = bind(tools, target, {
    passesThrough,
    langChainSchema: schemaOf,
  });
  for (const tool of bound) requireRunnable(tool, options.run);
  const converted = bound.map((tool) => new ConvertedTool(tool, options.run, dialect.api));
  return { tools: [...converted, ...others.map(({ tool }) => tool)] as StructuredToolInterface[], changes, skipped };
}
