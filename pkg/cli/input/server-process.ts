// The client's own stdio transport ends only the process that it started, which under `npx` is not the server.
import { type ChildProcess, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import spawn from 'cross-spawn';
import { MAX_BYTES } from '../../generated/catalog.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const GRACE_MS = 500;
const KEPT_LOG_LENGTH = 1 << 16;

/** MCP over the standard streams of a command, which runs in a process group of its own and is ended with all of it. */
export class ServerProcess implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  /** The end of what the server wrote to its standard error. */
  log = '';
  /** How the server ended, if it did so by itself. */
  ending: string | undefined;
  readonly #command: string[];
  #child: ChildProcess | undefined;
  #closing: Promise<void> | undefined;

  constructor(command: string[]) {
    this.#command = command;
  }

  async start(): Promise<void> {
    const [program = '', ...args] = this.#command;
    const child = spawn(program, args, { detached: process.platform !== 'win32', windowsHide: true });
    const buffer = new ReadBuffer({ maxBufferSize: MAX_BYTES });
    this.#child = child;
    for (const signal of SIGNALS) process.once(signal, this.#interrupt);
    child.stdin?.on('error', (error) => this.onerror?.(error));
    child.stderr?.setEncoding('utf8').on('data', (text) => {
      this.log = (this.log + text).slice(-KEPT_LOG_LENGTH);
    });
    child.stdout?.on('data', (chunk) => this.#receive(buffer, chunk));
    child.on('close', (code, signal) => {
      if (!this.#closing && child.pid) this.ending = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      this.onclose?.();
    });
    await once(child, 'spawn');
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin?.write(serializeMessage(message));
  }

  /** As the protocol asks: closes the server's input, then asks it to end, then makes it. */
  close(): Promise<void> {
    this.#closing ??= (async () => {
      this.#child?.stdin?.end();
      for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
        for (let waited = 0; waited < GRACE_MS && this.#signal(0); waited += 10) await sleep(10);
        this.#signal(signal);
      }
      for (const signal of SIGNALS) process.off(signal, this.#interrupt);
    })();
    return this.#closing;
  }

  #receive(buffer: ReadBuffer, chunk?: Buffer): void {
    for (let unread = chunk; ; unread = undefined) {
      try {
        if (unread) buffer.append(unread);
        const message = buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        this.onerror?.(error as Error);
      }
    }
  }

  /** The terminal's signal does not reach another group. */
  readonly #interrupt = (signal: NodeJS.Signals) => {
    this.#signal('SIGKILL');
    process.kill(process.pid, signal);
  };

  /** Signals the server and all that it started, and says whether any was there. Signal 0 only asks. */
  #signal(signal: NodeJS.Signals | 0): boolean {
    const child = this.#child;
    if (!child?.pid) return false;
    if (process.platform === 'win32') {
      const isRunning = child.exitCode === null && child.signalCode === null;
      if (isRunning && signal !== 0) spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f']);
      return isRunning;
    }
    try {
      return process.kill(-child.pid, signal);
    } catch {
      return false;
    }
  }
}
