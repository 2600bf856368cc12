// What the AI SDK is to send of a tool's output. Left to itself, it sends an MCP server's result as JSON.

import { isObject, type Members } from '../core/plain/members.js';
import type { Api } from '../generated/types.js';
import { type McpResult, readMcpResult } from './mcp-result.js';

/** What is read of one of the AI SDK's language models. */
export interface AiSdkModel {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
}

/** An API whose results hold images and PDFs. */
const WITH_MEDIA: Api = 'messages';

/** The API in which the model's package writes results, which need not be the one that its host speaks. */
function writtenIn(api: Api, model: AiSdkModel | undefined): Api {
  if (model?.provider === 'openai.chat') return 'chat';
  // Vercel's gateway hands the messages to the maker's own package.
  return model?.provider === 'gateway' && /^(anthropic|google|openai)\//.test(model.modelId) ? WITH_MEDIA : api;
}

function mediaPart({ mime, data }: McpResult['attachments'][number], model: AiSdkModel | undefined): Members {
  // Version 7 takes the older parts too, with a warning.
  if (model && !isBeforeSdk7(model)) return { type: 'file', mediaType: mime, data: { type: 'data', data } };
  return { type: mime.startsWith('image/') ? 'image-data' : 'file-data', mediaType: mime, data };
}

export const isBeforeSdk7 = ({ specificationVersion }: AiSdkModel) => ['v2', 'v3'].includes(specificationVersion);

export function modelOutput(
  output: unknown,
  api: Api,
  { model: named, keepMedia }: { model?: AiSdkModel | string; keepMedia?: boolean },
): Members {
  if (typeof output === 'string') return { type: 'text', value: output };
  const model = isObject(named) ? (named as AiSdkModel) : undefined;
  const result = readMcpResult(output, keepMedia ? WITH_MEDIA : writtenIn(api, model));
  if (!result) return { type: 'json', value: JSON.parse(JSON.stringify(output) ?? 'null') };
  const { text, attachments, failed } = result;
  if (attachments.length === 0) return { type: failed ? 'error-text' : 'text', value: text };
  return { type: 'content', value: [{ type: 'text', text }, ...attachments.map((one) => mediaPart(one, model))] };
}
