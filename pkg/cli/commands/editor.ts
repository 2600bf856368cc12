import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { type Command, EDITOR_PORT } from '../arguments.js';
import { EDITOR_POLICY } from '../editor-policy.js';
import { Exit, Failure, reasonOf } from '../failure.js';
import { packaged } from '../package.js';
import { stdout } from '../terminal/output.js';

const HOST = '127.0.0.1';
const LAST_PORT = 65_535;

function portOf(word = String(EDITOR_PORT)): number {
  if (/^\d+$/.test(word) && Number(word) <= LAST_PORT) return Number(word);
  throw new Failure(`\`--port\` takes a whole number from 0 to ${LAST_PORT}, not \`${word}\``);
}

function cannotListen(port: number, error: NodeJS.ErrnoException): Failure {
  const advice = 'Choose another port with --port N. A browser keeps separate drafts for each port.';
  if (error.code !== 'EADDRINUSE') return new Failure(`cannot use port ${port}: ${reasonOf(error)}`, advice);
  return new Failure(`port ${port} is taken`, `If the editor is already running, open http://${HOST}:${port}/`, advice);
}

export const editor: Command = async ({ flags, operands }) => {
  if (operands.length > 0)
    throw new Failure('`editor` takes only options', 'Start it, and then open the file in the page or drop it there.');
  const port = portOf(flags.port);
  const files = sirv(fileURLToPath(packaged('editor')), {
    // An upgrade replaces the files, so neither the server nor the browser may go by what it remembers.
    dev: true,
    etag: true,
    // A worker takes its policy from its own response, and not from the page.
    setHeaders: (response) => response.setHeader('Content-Security-Policy', EDITOR_POLICY),
  });
  const server = createServer(files).listen(port, HOST);
  await once(server, 'listening').catch((error) => Promise.reject(cannotListen(port, error)));
  stdout.line(`The editor is at http://${HOST}:${(server.address() as AddressInfo).port}/`);
  stdout.line('Press Ctrl+C to stop it.');
  stdout.flush();
  await once(server, 'close');
  return Exit.clean;
};
