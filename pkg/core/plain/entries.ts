// Finds the tools in an input that mixes lists, MCP listings, the AI SDK's records and LangChain's tools.

import { escapeToken } from '../pointer.js';
import { isToolRecord } from './ai-sdk.js';
import { isLangChainTool } from './holders.js';
import { isObject, isRecord, type Members } from './members.js';

/** One tool as the caller wrote it, and where it is in the input. */
export type Entry = { pointer: string } & (
  | { kind: 'ai-sdk'; tool: Members; name: string }
  | { kind: 'langchain'; tool: Members }
  | { kind: 'namespace'; tool: Members; members: Entry[] }
  | { kind: 'plain'; tool: unknown }
);

const DEEPEST_GROUP = 8;

/** A cycle, or a group that is nested too deeply, stays as it is for the core to report. */
const isOutOfReach = (value: unknown, ancestors: unknown[]) =>
  ancestors.length > DEEPEST_GROUP || ancestors.includes(value);

const LISTING_KEYS = ['tools', 'nextCursor', '_meta', 'resultType', 'ttlMs', 'cacheScope'];

/** An MCP server's `tools/list` result, or a LangChain toolkit. */
const isListing = (value: Members) =>
  Array.isArray(value.tools) &&
  value.tools.every((tool) => !isObject(tool) || !('tools' in tool)) &&
  (typeof value.getTools === 'function' || Object.keys(value).every((key) => LISTING_KEYS.includes(key)));

const mayBeTool = (value: unknown) => isRecord(value) && !('role' in value);

const isNamespace = (value: Members) => value.type === 'namespace' && isObject(value.tools);

function isGroup(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(mayBeTool);
  return isObject(value) && typeof value.role !== 'string' && (isListing(value) || isToolRecord(value));
}

/** Whether an item of a list is something that no API's tool list can hold as it is. */
export function needsFlattening(item: unknown, ancestors: unknown[] = []): boolean {
  if (!isObject(item) || isOutOfReach(item, ancestors)) return false;
  if (!isNamespace(item)) return isLangChainTool(item) || isGroup(item);
  const { tools } = item;
  return Array.isArray(tools) ? tools.some((member) => needsFlattening(member, [...ancestors, item])) : isGroup(tools);
}

/** The tools of a group, in order. Anything else is its own only entry. */
export function entriesOf(value: unknown, pointer = '', ancestors: unknown[] = []): Entry[] {
  if (!isObject(value) || isOutOfReach(value, ancestors)) return [{ kind: 'plain', tool: value, pointer }];
  if (Array.isArray(value))
    return value.flatMap((item, index) => entriesOf(item, `${pointer}/${index}`, [...ancestors, value]));
  if (isLangChainTool(value)) return [{ kind: 'langchain', tool: value, pointer }];
  const members = () => entriesOf(value.tools, `${pointer}/tools`, [...ancestors, value]);
  if (isNamespace(value) && (Array.isArray(value.tools) || isGroup(value.tools)))
    return [{ kind: 'namespace', tool: value, pointer, members: members() }];
  if (isListing(value)) return members();
  if (!isToolRecord(value)) return [{ kind: 'plain', tool: value, pointer }];
  return Object.entries(value).map(([name, tool]) => ({
    kind: 'ai-sdk',
    tool,
    name,
    pointer: `${pointer}/${escapeToken(name)}`,
  }));
}
