// The file in which an MCP client lists its servers, such as mcp.json.

import { isRecord } from '../../core/plain/members.js';
import { escapeToken } from '../../core/pointer.js';
import type { JsonFile } from '../config/json-file.js';
import { Failure } from '../failure.js';
import { overHttp, overStdio } from './mcp.js';
import type { Server } from './mcp-client.js';

/** Most clients use the first key, and VS Code the second. */
const LIST_KEYS = ['mcpServers', 'servers'];

/** `${NAME}`, `${env:NAME}` or `${NAME:-default}`. */
const VARIABLE = /\$\{(?:env:)?([^}]+?)(?::-([^}]*))?\}/g;

/** One server of the file. */
export interface ServerEntry {
  name: string;
  pointer: string;
  server: Server;
}

/** @param variables What each command gets besides its own `env`. */
export function serverEntries(file: JsonFile, variables: Record<string, string>): ServerEntry[] {
  const root = Object(file.value);
  const key = LIST_KEYS.find((candidate) => isRecord(root[candidate]));
  if (!key) throw file.at('', new Failure('it has no object of `mcpServers`'));
  const enabled = Object.entries(root[key]).filter(([, entry]) => Object(entry).disabled !== true);
  if (enabled.length === 0) throw file.at(`/${key}`, new Failure('it lists no server'));
  return enabled.map(([name, entry]) => {
    const pointer = `/${key}/${escapeToken(name)}`;
    try {
      return { name, pointer, server: serverOf(Object(entry), variables) };
    } catch (error) {
      throw error instanceof Failure ? file.at(pointer, error) : error;
    }
  });
}

function serverOf(entry: Record<string, unknown>, variables: Record<string, string>): Server {
  const { command, args = [], env = {}, cwd, url, headers = {} } = entry;
  const known = { workspaceFolder: process.cwd(), ...process.env, ...variables };
  const text = (key: string, value: unknown) => {
    if (typeof value !== 'string') throw new Failure(`expected a string in \`${key}\``);
    return expand(value, known);
  };
  const members = (key: string, value: unknown) => {
    if (!isRecord(value)) throw new Failure(`\`${key}\` has to be an object`);
    return Object.entries(value).map(([name, member]) => [name, text(key, member)] as const);
  };

  if (command === undefined) {
    if (url === undefined) throw new Failure('a server needs a `command` or a `url`');
    const lines = members('headers', headers).map(([name, value]) => `${name}: ${value}`);
    return overHttp(text('url', url), lines);
  }
  if (!Array.isArray(args)) throw new Failure('`args` has to be a list');
  const words = [text('command', command), ...args.map((word) => text('args', word))];
  const own = Object.fromEntries(members('env', env));
  return overStdio(words, { ...variables, ...own }, cwd === undefined ? undefined : text('cwd', cwd));
}

const expand = (text: string, known: Record<string, string | undefined>): string =>
  text.replace(VARIABLE, (_, name: string, otherwise?: string) => {
    const value = Object.hasOwn(known, name) ? known[name] : undefined;
    if (otherwise !== undefined) return value || otherwise;
    if (value !== undefined) return value;
    throw new Failure(`the variable \`${name}\` is not set`, `Set it, or add --env ${name}=VALUE.`);
  });
