import { engine } from '../calls/engine.js';
import { stringify } from '../core/integers.js';
import { isObject } from '../core/plain/members.js';
import type { Api } from '../generated/types.js';

/** What the model is to be given of an MCP server's result. */
export interface McpResult {
  text: string;
  attachments: { mime: string; data: string }[];
  failed: boolean;
}

/** Gives nothing for any other output. Media that a result in `api` cannot hold is named in the text. */
export function readMcpResult(output: unknown, api: Api): McpResult | undefined {
  // This spares most other outputs a trip through the core, whose limits they need not keep to.
  if (!isObject(output) || !(Array.isArray(output.content) || 'structuredContent' in output)) return undefined;
  return JSON.parse(engine.call('readMcpResult', stringify(output), api)) ?? undefined;
}
