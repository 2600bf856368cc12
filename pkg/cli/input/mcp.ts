// The input that `--mcp` names.
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { Flags } from '../arguments.js';
import { Failure } from '../failure.js';
import { Code, isLocalModule } from './code.js';
import { secondsOf } from './deadline.js';
import { credentialsIn, namedVariables } from './environment.js';
import type { Input } from './input.js';
import { listingDocument } from './listing.js';
import { listTools, type Server } from './mcp-client.js';
import { generatedPassages } from './passages.js';
import { ServerProcess } from './server-process.js';

const isFile = (path: string) => existsSync(path) && statSync(path).isFile();

/** The server at a URL, or the one that a command starts. */
export function serverInput(operands: string[], flags: Flags): Input {
  const [first] = operands;
  if (!first) throw new Failure('`--mcp` needs a server: --mcp URL, or --mcp -- COMMAND');
  const seconds = secondsOf(flags);
  const isUrl = /^https?:\/\//i.test(first);
  if (isUrl && operands.length > 1) throw new Failure('`--mcp` takes one URL');
  if (isUrl && flags.env)
    throw new Failure('`--env` is for a server that toolvet starts', 'A server at a URL takes --header.');
  if (!isUrl && flags.header) throw new Failure('`--header` is for use with --mcp URL');
  const server = isUrl ? overHttp(first, flags.header ?? []) : overStdio(operands, namedVariables(flags));
  // The rest of a URL or a command may hold a secret.
  const name = isUrl ? new URL(first).origin : 'MCP server';
  const script = operands.map((operand) => resolve(operand)).findLast((path) => isLocalModule(path) && isFile(path));
  const list = async () => [
    listingDocument(await listTools(server, seconds), script ? new Code(script).find : undefined),
  ];
  return { name, origin: 'named', open: () => generatedPassages(list) };
}

export function overStdio(command: string[], variables: Record<string, string>, cwd?: string): Server {
  return {
    connect: () => new ServerProcess(command, variables, cwd),
    credentials: () => credentialsIn([variables, command]),
  };
}

/** @param header Lines of the form "NAME: VALUE". */
export function overHttp(address: string, header: string[]): Server {
  if (!URL.canParse(address)) throw new Failure('the address of the server is not a valid URL');
  const url = new URL(address);
  if (url.username || url.password)
    throw new Failure('the URL holds a password', 'Pass it as --header "Authorization: …".');
  const options = { requestInit: { headers: parseHeaders(header) } };
  return {
    connect: () => new StreamableHTTPClientTransport(url, options),
    connectWithSse: () => new SSEClientTransport(url, options),
    credentials: () => credentialsIn({ endpoint: address, headers: header }),
  };
}

function parseHeaders(lines: string[]): Headers {
  const malformed = new Failure('a header is not of the form "NAME: VALUE"');
  const headers = new Headers();
  for (const line of lines) {
    const colon = line.indexOf(':');
    if (colon < 0) throw malformed;
    try {
      headers.append(line.slice(0, colon), line.slice(colon + 1));
    } catch {
      // The library's own message quotes the value.
      throw malformed;
    }
  }
  return headers;
}
