// Lists the tools of a live MCP server.
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  Client,
  ProtocolError,
  SdkHttpError,
  type StandardSchemaV1,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import type { Flags } from '../arguments.js';
import { Failure, reasonOf } from '../failure.js';
import { version } from '../package.js';
import { withoutSecrets } from '../report/secrets.js';
import { count } from '../terminal/text.js';
import { Code, isLocalModule } from './code.js';
import { expiryAfter, secondsOf } from './deadline.js';
import type { Input } from './input.js';
import { type Listing, listingDocument } from './listing.js';
import { ServerProcess } from './server-process.js';

const SHOWN_LOG_LINES = 10;

interface Page {
  tools?: unknown;
  nextCursor?: unknown;
}

/** `listTools` refuses or drops a malformed tool, and those are the ones to report. */
const ANY_PAGE: StandardSchemaV1<Page> = {
  '~standard': { version: 1, vendor: 'toolvet', validate: (value) => ({ value: value as Page }) },
};

const isFile = (path: string) => existsSync(path) && statSync(path).isFile();

/** The server at a URL, or the one that a command starts. */
export function serverInput(operands: string[], flags: Flags): Input {
  const [first] = operands;
  if (!first) throw new Failure('`--mcp` needs a server: --mcp URL, or --mcp -- COMMAND');
  const seconds = secondsOf(flags);
  const isUrl = /^https?:\/\//i.test(first);
  if (isUrl && operands.length > 1) throw new Failure('`--mcp` takes one URL');
  if (!isUrl && flags.header) throw new Failure('`--header` is for use with --mcp URL');
  const connect = isUrl ? overHttp(first, flags.header ?? []) : () => new ServerProcess(operands);
  // The rest of a URL or a command may hold a secret.
  const name = isUrl ? new URL(first).origin : 'MCP server';
  const script = operands.map((operand) => resolve(operand)).findLast((path) => isLocalModule(path) && isFile(path));
  const open = async () => [
    listingDocument(await listTools(connect, seconds), script ? new Code(script).find : undefined),
  ];
  return { name, origin: 'named', open };
}

function overHttp(address: string, lines: string[]): () => Transport {
  if (!URL.canParse(address)) throw new Failure('the address after `--mcp` is not a valid URL');
  const url = new URL(address);
  if (url.username || url.password)
    throw new Failure('the URL holds a password', 'Pass it as --header "Authorization: …".');
  const headers = new Headers();
  try {
    for (const line of lines)
      headers.append(line.slice(0, Math.max(0, line.indexOf(':'))), line.slice(line.indexOf(':') + 1));
  } catch {
    throw new Failure('a `--header` is not of the form "NAME: VALUE"');
  }
  return () => new StreamableHTTPClientTransport(url, { requestInit: { headers } });
}

export async function listTools(connect: () => Transport, seconds: number): Promise<Listing> {
  const { timeout, signal, expiry } = expiryAfter(seconds);

  // The older handshake comes first: some servers exit on the newer one, and under it the client drops bad tools.
  for (let mode: 'legacy' | 'auto' = 'legacy'; ; mode = 'auto') {
    const client = new Client({ name: 'toolvet', version: version() }, { versionNegotiation: { mode } });
    const transport = connect();
    const list = async () => {
      await client.connect(transport, { signal, timeout });
      const tools = await allPages((params) =>
        client.request({ method: 'tools/list', params }, ANY_PAGE, { signal, timeout }),
      );
      // A server that cannot end the session has still listed its tools.
      if (transport instanceof StreamableHTTPClientTransport) await transport.terminateSession().catch(() => {});
      return tools;
    };
    try {
      const tools = await Promise.race([list(), expiry]);
      return { tools, server: client.getServerVersion()?.name };
    } catch (error) {
      const isRefusal = error instanceof ProtocolError || (error instanceof SdkHttpError && error.status === 400);
      if (mode === 'legacy' && isRefusal && !client.getServerCapabilities()) continue;
      const reason = signal.aborted
        ? `it did not list its tools within ${count(seconds, 'second')} (see --timeout)`
        : whyNot(error, transport);
      const log = transport instanceof ServerProcess ? withoutSecrets(transport.log).trim() : '';
      const lines = log === '' ? [] : log.split(/\r?\n/).slice(-SHOWN_LOG_LINES);
      throw new Failure(reason, ...lines.map((line) => `| ${line.slice(0, 200)}`));
    } finally {
      await transport.close();
    }
  }
}

async function allPages(request: (params?: { cursor: string }) => Promise<Page>): Promise<unknown[]> {
  const pages: unknown[][] = [];
  const cursors = new Set<string>();
  for (let params: { cursor: string } | undefined; ; ) {
    const { tools, nextCursor } = await request(params);
    if (!Array.isArray(tools)) throw new Failure('its answer to tools/list has no list of `tools`');
    pages.push(tools);
    if (typeof nextCursor !== 'string') return pages.flat();
    if (cursors.has(nextCursor)) throw new Failure('its pages of tools go round in a circle');
    cursors.add(nextCursor);
    params = { cursor: nextCursor };
  }
}

function whyNot(error: unknown, transport: Transport): string {
  if (error instanceof Failure) return error.message;
  if (transport instanceof ServerProcess && transport.ending)
    return `it ${transport.ending} before it listed its tools`;
  if (error instanceof SdkHttpError) {
    return `it answered with HTTP ${error.status}${[401, 403].includes(error.status) ? ' (see --header)' : ''}`;
  }
  const { syscall, path, cause } = error as NodeJS.ErrnoException;
  if (syscall?.startsWith('spawn')) return `\`${path}\` could not be started: ${reasonOf(error)}`;
  return `it did not list its tools: ${withoutSecrets(reasonOf(cause ?? error)).slice(0, 300)}`;
}
