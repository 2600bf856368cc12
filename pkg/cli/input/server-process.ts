// The client's own stdio transport ends only the process that it started, which under `npx` is not the server.
import { type ChildProcessWithoutNullStreams, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import spawn from 'cross-spawn';
import { hideSecrets } from '../../core/secrets.js';
import { MAX_BYTES } from '../../generated/catalog.js';
import { beforeSignal } from '../signals.js';
import { credentialsIn } from './environment.js';

const GRACE_MS = 500;
const POLL_MS = 10;

const KEPT_LOG_LENGTH = 1 << 16;
const SHOWN_LOG_LINES = 10;
const SHOWN_LINE_LENGTH = 200;

/** MCP over the standard streams of a command, which runs in a process group of its own and is ended with all of it. */
export class ServerProcess implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  /** How the server ended, if it did so by itself. */
  ending: string | undefined;
  readonly #command: string[];
  readonly #variables: Record<string, string>;
  readonly #cwd: string | undefined;
  #log = '';
  #child: ChildProcessWithoutNullStreams | undefined;
  #closing: Promise<void> | undefined;
  #ignoreSignals: (() => void) | undefined;

  /** @param variables What the server gets beyond the few variables that an MCP client would give it. */
  constructor(command: string[], variables: Record<string, string>, cwd?: string) {
    this.#command = command;
    this.#variables = variables;
    this.#cwd = cwd;
  }

  async start(): Promise<void> {
    const [program = '', ...args] = this.#command;
    const env = { ...getDefaultEnvironment(), ...this.#variables };
    const options = { env, cwd: this.#cwd, detached: process.platform !== 'win32', windowsHide: true };
    const child = spawn(program, args, options) as ChildProcessWithoutNullStreams;
    this.#child = child;
    // The terminal's signal does not reach another group.
    this.#ignoreSignals = beforeSignal(() => this.#signal('SIGKILL'));
    child.stdin.on('error', (error) => this.onerror?.(error));
    child.stderr.setEncoding('utf8').on('data', (text) => {
      this.#log = (this.#log + text).slice(-KEPT_LOG_LENGTH);
    });
    const reading = this.#read(child.stdout).catch((error) => this.onerror?.(error));
    child.on('close', async (code, signal) => {
      if (!this.#closing && child.pid) this.ending = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      await reading;
      this.onclose?.();
    });
    await once(child, 'spawn');
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin.write(serializeMessage(message));
  }

  /** As the protocol asks: closes the server's input, then asks it to end, then makes it. */
  close(): Promise<void> {
    this.#closing ??= (async () => {
      this.#child?.stdin.end();
      for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
        const deadline = Date.now() + GRACE_MS;
        while (Date.now() < deadline && this.#isRunning()) await sleep(POLL_MS);
        this.#signal(signal);
      }
      this.#ignoreSignals?.();
    })();
    return this.#closing;
  }

  /** The last lines that the server wrote to its standard error, with secrets hidden. */
  lastWords(): string[] {
    const log = hideSecrets(this.#log, credentialsIn([this.#variables, this.#command]));
    // A line that has lost its start may have lost the name of a secret.
    const whole = log.length < KEPT_LOG_LENGTH ? log : log.replace(/^.*/, '');
    const lines = whole.split(/\r?\n/).filter((line) => line.trim() !== '');
    return lines.slice(-SHOWN_LOG_LINES).map((line) => line.slice(0, SHOWN_LINE_LENGTH));
  }

  async #read(stdout: Readable): Promise<void> {
    const buffer = new ReadBuffer({ maxBufferSize: MAX_BYTES });
    for await (const chunk of stdout) {
      if (this.#closing) continue;
      buffer.append(chunk);
      this.#deliver(buffer);
      // Node would read many more chunks before it ran a timer, and so a flood could outlast `--timeout`.
      await nextTurn();
    }
  }

  #deliver(buffer: ReadBuffer): void {
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        this.onerror?.(error as Error);
      }
    }
  }

  #isRunning(): boolean {
    const child = this.#child;
    if (!child?.pid) return false;
    // Signal 0 only asks whether any process of the group is there.
    return process.platform === 'win32'
      ? child.exitCode === null && child.signalCode === null
      : signalGroup(child.pid, 0);
  }

  /** Signals the server and all that it started. */
  #signal(signal: NodeJS.Signals): void {
    const pid = this.#child?.pid;
    if (!pid || !this.#isRunning()) return;
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    else signalGroup(pid, signal);
  }
}

/** Says whether the group was still there. */
function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}
