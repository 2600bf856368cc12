import type { Flags } from '../arguments.js';
import { Failure } from '../failure.js';

const DEFAULT_SECONDS = 30;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** How long a module has to load, and a server to list its tools. */
export function secondsOf({ timeout }: Flags): number {
  const seconds = Number(timeout ?? DEFAULT_SECONDS);
  if (!(seconds > 0)) throw new Failure('`--timeout` needs a number of seconds above 0');
  return seconds;
}

/** A time limit in milliseconds, as a signal, and as a promise that is rejected. It keeps no process alive. */
export function expiryAfter(seconds: number): { timeout: number; signal: AbortSignal; expiry: Promise<never> } {
  const timeout = Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER_MS);
  const signal = AbortSignal.timeout(timeout);
  const expiry = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  expiry.catch(() => {});
  return { timeout, signal, expiry };
}
