// A link holds a saved document in its fragment, which a browser never sends to the server.
import { parseSaved, type Saved } from './saved.js';

export const LINK_PREFIX = '#doc=';

/** Browsers refuse addresses not much longer than this. */
const LONGEST_FRAGMENT = 1_000_000;

/** A short link can unpack into gigabytes. */
const LARGEST_CONTENT = 32 << 20;

/** @throws Error if the document is too large for a link. */
export async function toFragment(saved: Saved): Promise<string> {
  const content = new Blob([JSON.stringify(saved)]);
  const packed = await new Response(content.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  if (base64.length > LONGEST_FRAGMENT || content.size > LARGEST_CONTENT) {
    throw new Error('This is too large for a link. Download it, and send the file.');
  }
  return LINK_PREFIX + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** @throws Error with the end of a sentence about the link. */
export async function fromFragment(fragment: string): Promise<Saved> {
  const json = await unpack(fragment.slice(LINK_PREFIX.length)).catch(() => {
    throw new Error('is damaged, or was cut short');
  });
  return parseSaved(json);
}

async function unpack(base64url: string): Promise<string> {
  const binary = atob(base64url.replaceAll('-', '+').replaceAll('_', '/'));
  const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > LARGEST_CONTENT) throw new RangeError('too large');
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}
