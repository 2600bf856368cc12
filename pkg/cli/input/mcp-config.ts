// The input that `--mcp-config` names: the tools of several servers, as the one list that a model gets.
import { resolve } from 'node:path';
import { isRecord } from '../../core/plain/members.js';
import { tokens } from '../../core/pointer.js';
import { JsonSource } from '../../source/json.js';
import type { Arguments } from '../arguments.js';
import { JsonFile } from '../config/json-file.js';
import { Failure } from '../failure.js';
import { printable } from '../terminal/text.js';
import { secondsOf } from './deadline.js';
import { namedVariables } from './environment.js';
import type { Document, Input } from './input.js';
import { listTools } from './mcp-client.js';
import { generatedPassages } from './passages.js';
import { displayName } from './paths.js';
import { type ServerEntry, serverEntries } from './server-entries.js';

/** A tool, and the server that lists it. */
interface Listed {
  tool: unknown;
  entry: ServerEntry;
}

export function serversInput(named: string, { flags, operands }: Arguments): Input {
  if (flags.mcp || operands.length > 0) throw new Failure('`--mcp-config` takes no other input beside it');
  if (flags.server || flags.header)
    throw new Failure('with `--mcp-config`, the file gives each server its name and its headers');
  const path = resolve(named);
  const file = new JsonFile(path);
  const entries = serverEntries(file, namedVariables(flags));
  const seconds = secondsOf(flags);
  const list = async () => [joined(await listAll(entries, seconds), file, flags.prefix ?? true)];
  return { name: displayName(path), path, origin: 'named', open: () => generatedPassages(list) };
}

/** One server that fails leaves the list unknown, and so fails them all. */
async function listAll(entries: ServerEntry[], seconds: number): Promise<Listed[]> {
  const listed: Listed[] = [];
  for (const entry of entries) {
    try {
      for (const tool of (await listTools(entry.server, seconds)).tools) listed.push({ tool, entry });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      throw new Failure(`the server ${JSON.stringify(entry.name)}: ${error.message}`, ...error.details);
    }
  }
  return listed;
}

/** A tool's JSON, with a comment above its name, so that a finding's frame says whose tool it is. */
function written({ tool, entry }: Listed, isPrefixed: boolean): string {
  if (!isRecord(tool) || typeof tool.name !== 'string') return JSON.stringify(tool);
  const { name, ...rest } = tool;
  const json = JSON.stringify({ name: isPrefixed ? `${entry.name}__${name}` : name, ...rest }, undefined, 2);
  return `{ // from ${printable(JSON.stringify(entry.name))}${json.slice(1)}`;
}

function joined(listed: Listed[], file: JsonFile, isPrefixed: boolean): Document {
  const text = `[\n${listed.map((one) => written(one, isPrefixed)).join(',\n')}\n]`;
  const find = (_: string, pointer: string) => {
    const entry = listed[Number(tokens(pointer)[0])]?.entry;
    return entry && { ...file.place(entry.pointer), length: JSON.stringify(entry.name).length };
  };
  return {
    source: new JsonSource(text, { comments: true }),
    firstLine: 1,
    firstColumn: 1,
    generated: { label: 'all servers', isJoined: true, isEmpty: listed.length === 0, find },
  };
}
