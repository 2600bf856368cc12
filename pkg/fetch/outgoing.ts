// The arguments of one `fetch`, read without using them up.
import type { Provider } from 'toolvet';
import { type Route, routeOf } from './route.js';

/** A POST to a provider. */
export interface Outgoing {
  route: Route;
  /** The body, or `undefined` if the request is aborted first. */
  text(): Promise<string | undefined>;
  /** Whether a signature or a digest covers the body, so that no byte of it may change. */
  isSigned: boolean;
  /** The `init` that sends another body. */
  withBody(body: string): RequestInit;
}

const BODY_PROOFS = ['x-amz-content-sha256', 'content-digest', 'repr-digest', 'digest', 'content-md5', 'signature'];

/** Waits for a body's text, but no longer than `signal` allows. */
export function readUntil(body: Pick<Body, 'text'>, signal?: AbortSignal | null): Promise<string | undefined> {
  return new Promise((resolve) => {
    const giveUp = () => resolve(undefined);
    signal?.addEventListener('abort', giveUp, { once: true });
    body
      .text()
      .then(resolve, giveUp)
      .finally(() => signal?.removeEventListener('abort', giveUp));
  });
}

/** Recognises a request to a provider. One whose body is compressed, or a stream in `init`, is left alone. */
export function outgoing(
  input: RequestInfo | URL,
  init: RequestInit | undefined,
  hosts: Record<string, Provider>,
): Outgoing | undefined {
  const request = typeof input === 'object' && 'url' in input ? input : undefined;
  const [address, base] = [request?.url ?? String(input), globalThis.location?.href];
  if ((init?.method ?? request?.method)?.toUpperCase() !== 'POST' || !URL.canParse(address, base)) return undefined;
  const url = new URL(address, base);
  const route = routeOf(url, hosts);
  const signal = init?.signal ?? request?.signal;
  if (!route || signal?.aborted) return undefined;

  const headers = new Headers(init?.headers ?? request?.headers);
  const text = headers.has('content-encoding') ? undefined : textOf(init?.body, request, signal);
  if (!text) return undefined;
  return {
    route,
    text,
    isSigned:
      /^AWS4-/i.test(headers.get('authorization') ?? '') ||
      url.searchParams.has('X-Amz-Signature') ||
      BODY_PROOFS.some((name) => headers.has(name)),
    withBody(body) {
      headers.delete('content-length');
      return { ...init, headers, body };
    },
  };
}

function textOf(
  body: RequestInit['body'],
  request: Request | undefined,
  signal: RequestInit['signal'],
): Outgoing['text'] | undefined {
  if (typeof body === 'string') return async () => body;
  if (body instanceof Blob) return () => body.text();
  if (body instanceof ArrayBuffer || ArrayBuffer.isView(body))
    return async () => new TextDecoder('utf-8', { fatal: true }).decode(body);
  if (body || !request?.body) return undefined;
  // Sending uses a request's body up, so the copy is made now.
  const copy = request.clone();
  let text: Promise<string | undefined> | undefined;
  return () => (text ??= readUntil(copy, signal));
}
