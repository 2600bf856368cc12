import { Binaries } from '../core/binary.js';
import { stringify } from '../core/integers.js';
import type { Call, Failure } from '../generated/types.js';

type Base64Image = { type: 'base64'; media_type: `image/${'png' | 'jpeg' | 'gif' | 'webp'}`; data: string };
type Base64Pdf = { type: 'base64'; media_type: 'application/pdf'; data: string };

type ChatPart = { type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } };
type ResponsesPart =
  | { type: 'input_text'; text: string }
  | { type: 'input_image'; image_url: string }
  | { type: 'input_file'; filename: string; file_data: string };
type MessagesBlock =
  { type: 'text'; text: string } | { type: 'image'; source: Base64Image } | { type: 'document'; source: Base64Pdf };
type InteractionsPart =
  { type: 'text'; text: string } | { type: 'image' | 'audio' | 'video' | 'document'; mime_type: string; data: string };
type GeminiMedia = { inlineData: { mimeType: string; data: string } };

/** The item that answers a call to a function, in each API's shape. */
export interface ResultShapes {
  chat: { role: 'tool'; tool_call_id: string; content: string };
  responses: { type: 'function_call_output'; call_id: string; output: string | ResponsesPart[] };
  messages: { type: 'tool_result'; tool_use_id: string; content: string | MessagesBlock[]; is_error?: boolean };
  'generate-content': {
    functionResponse: { id?: string; name: string; response: Record<string, unknown>; parts?: GeminiMedia[] };
  };
  converse: { toolResult: { toolUseId: string; content: { text: string }[]; status?: 'error' } };
  interactions: {
    type: 'function_result';
    call_id: string;
    name: string;
    result: string | InteractionsPart[];
    is_error?: boolean;
  };
  ollama: { role: 'tool'; tool_call_id?: string; tool_name: string; content: string; images?: string[] };
  mcp: { content: { type: 'text'; text: string }[]; structuredContent?: Record<string, unknown>; isError?: boolean };
  reygrid: { toolCallId: string; output: string };
  webhook: unknown;
}

/** One of the turns that answer a model's turn, in each API's shape. */
export interface AnsweringTurns {
  chat: ResultShapes['chat'] | { role: 'user'; content: ChatPart[] };
  responses: ResultShapes['responses'] | { role: 'user'; content: { type: 'input_text'; text: string }[] };
  messages: { role: 'user'; content: (ResultShapes['messages'] | MessagesBlock)[] };
  'generate-content': { role: 'user'; parts: (ResultShapes['generate-content'] | { text: string } | GeminiMedia)[] };
  converse: { role: 'user'; content: (ResultShapes['converse'] | { text: string })[] };
  interactions: ResultShapes['interactions'] | { type: 'user_input'; content: InteractionsPart[] };
  ollama: ResultShapes['ollama'] | { role: 'user'; content: string; images?: string[] };
  mcp: ResultShapes['mcp'];
  reygrid: ResultShapes['reygrid'];
  webhook: unknown;
}

/** A call, and what came of it. */
export interface Outcome {
  call: Call | object;
  /** What the handler returned, which may be an MCP server's result. A failed `read` or an `Error` is an error. */
  output: unknown;
  /** Whether any other output is an error. */
  error?: boolean;
}

/** Failed readings, which must be told from a handler's output that merely looks like one. */
function isFailure(output: unknown): output is Failure {
  const { ok, retry, reason, errors } = Object(output);
  return ok === false && typeof retry === 'string' && typeof reason === 'string' && Array.isArray(errors);
}

/** The JSON of an output, and whether it is an error. */
export function outputJson({ output, error = false }: Omit<Outcome, 'call'>): { json: string; failed: boolean } {
  if (isFailure(output)) return { json: stringify(output.retry), failed: true };
  if (output instanceof Error) return { json: stringify(String(output)), failed: true };
  const blocks = new Binaries().inAttachments(output);
  return { json: stringify(output === undefined ? '' : blocks), failed: error };
}

/**
 * Mistral's SDK reads `toolCallId` and `toolCalls`, and drops them in snake case. Its API refuses a key that it does not
 * know. So a Chat message also has them under those names, where `JSON.stringify` does not see them.
 */
export function withSdkKeys<Turn>(turn: Turn): Turn {
  const { role, tool_call_id: id, tool_calls: calls } = Object(turn);
  const hidden = { writable: true, configurable: true };
  if (role === 'tool' && id !== undefined) Object.defineProperty(turn, 'toolCallId', { ...hidden, value: id });
  if (calls !== undefined && Object.isExtensible(turn))
    Object.defineProperty(turn, 'toolCalls', { ...hidden, value: calls });
  return turn;
}
