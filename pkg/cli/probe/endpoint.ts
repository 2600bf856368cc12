// Sends requests to the one URL that the user gave, and says how each was answered.
import { setTimeout as sleep } from 'node:timers/promises';
import { hideSecrets } from '../../core/secrets.js';
import type { Route } from '../../generated/types.js';
import { Failure } from '../failure.js';

/** `unclear` is whatever shows neither that a request is taken nor that it is refused. */
export type Outcome =
  | { verdict: 'accepted' }
  | {
      verdict: 'refused' | 'unclear';
      message: string;
      /** The server's own words, if the status was 500. Some servers refuse with that. */
      failure?: string;
    };

const ATTEMPTS = 3;
const LONGEST_WAIT_SECONDS = 300;
const LONGEST_MESSAGE = 300;

/** A request that does not fit the model's window says nothing about a rule. */
const WINDOW_FULL = /context[ _](?:length|size|window)|prompt is too long/i;

/** The providers that do not take their key as a bearer token. */
const KEY_HEADERS: Partial<Record<string, string>> = {
  anthropic: 'x-api-key',
  gemini: 'x-goog-api-key',
  azure: 'api-key',
};

const isLoopback = ({ hostname }: URL) => /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);

export function endpointUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Failure('`probe` needs a URL that starts with https://');
  if (url.username || url.password) throw new Failure('the URL has credentials in it', 'Give the key with --key-env.');
  if (url.protocol === 'http:' && !isLoopback(url))
    throw new Failure('only a server on this machine can be probed without HTTPS');
  return url;
}

function headersFor({ provider, api }: Route, key: string | undefined): Headers {
  const headers = new Headers({ 'content-type': 'application/json' });
  if (api === 'messages') headers.set('anthropic-version', '2023-06-01');
  if (key === undefined) return headers;
  // `Headers` would quote the key in its own error.
  if (!/^[!-~]+$/.test(key)) throw new Failure('the key has a space or a character that a header cannot hold');
  const ownHeader = provider === 'gemini' && api === 'chat' ? undefined : KEY_HEADERS[provider];
  headers.set(ownHeader ?? 'authorization', ownHeader ? key : `Bearer ${key}`);
  return headers;
}

/** `Retry-After` is a number of seconds, or a date. */
function secondsToWait(header: string | null, attempt: number): number {
  const seconds = /^[\d.]+$/.test(header ?? '') ? Number(header) : (Date.parse(header ?? '') - Date.now()) / 1000;
  return Number.isNaN(seconds) ? 2 ** attempt : Math.max(0, seconds);
}

/** The `error` of a body, if it is JSON that has one. */
function errorIn(body: string): unknown {
  try {
    return [JSON.parse(body)].flat()[0]?.error;
  } catch {
    return undefined;
  }
}

export class Endpoint {
  readonly #url: URL;
  readonly #headers: Headers;
  readonly #key: string | undefined;
  readonly #seconds: number;

  constructor(url: URL, route: Route, { key, seconds }: { key?: string; seconds: number }) {
    this.#url = url;
    this.#headers = headersFor(route, key);
    this.#key = key;
    this.#seconds = seconds;
  }

  /** @throws Failure if going on is pointless, as when the key is wrong. */
  async send(body: string): Promise<Outcome> {
    for (let attempt = 1; ; attempt++) {
      const { outcome, retryAfter } = await this.#attempt(body);
      if (retryAfter === undefined || attempt === ATTEMPTS) return outcome;
      const seconds = secondsToWait(retryAfter, attempt);
      if (seconds > LONGEST_WAIT_SECONDS) throw new Failure(`the server asks to wait ${Math.ceil(seconds)} seconds`);
      await sleep(seconds * 1000);
    }
  }

  /** `retryAfter` is present if another attempt may go better, and null if the server did not say when. */
  async #attempt(body: string): Promise<{ outcome: Outcome; retryAfter?: string | null }> {
    const signal = AbortSignal.timeout(this.#seconds * 1000);
    let response: Response;
    let text: string;
    try {
      response = await fetch(this.#url, { method: 'POST', headers: this.#headers, body, redirect: 'manual', signal });
      text = await response.text();
    } catch (error) {
      const cause = signal.aborted ? 'no answer in time' : this.#shown(String((error as Error).cause ?? error));
      return { outcome: { verdict: 'unclear', message: cause }, retryAfter: null };
    }
    const { status, ok, headers } = response;
    const error = errorIn(text);
    // Some gateways report the provider's error with the status 200.
    if (ok && !error) return { outcome: { verdict: 'accepted' } };
    const words = this.#shown(String(Object(error).message ?? (typeof error === 'string' ? error : text)));
    if ((status === 400 || status === 422) && !WINDOW_FULL.test(words))
      return { outcome: { verdict: 'refused', message: words } };
    const message = `HTTP ${status}: ${words}`;
    if (status >= 300 && status < 400) throw new Failure('the server redirects, and the key goes to no other URL');
    if (status >= 401 && status <= 403)
      throw new Failure(message, 'Name the variable that has the key with --key-env.');
    const mayPass = status === 408 || status === 429 || status >= 500;
    const outcome: Outcome = { verdict: 'unclear', message, ...(status === 500 && { failure: words }) };
    return { outcome, retryAfter: mayPass ? headers.get('retry-after') : undefined };
  }

  /** A server may repeat the key, or the URL's query, in its error. */
  #shown(text: string): string {
    const own = [this.#key, this.#url.search.slice(1)].filter((secret) => secret !== undefined && secret !== '');
    const hidden = own.reduce<string>((rest, secret) => rest.replaceAll(String(secret), '***'), text);
    return hideSecrets(hidden).replace(/\s+/g, ' ').trim().slice(0, LONGEST_MESSAGE);
  }
}
