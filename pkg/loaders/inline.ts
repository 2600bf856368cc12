// The default: a module is base64 inside the JavaScript, so that every bundler works without being told about it.
// It is deflated first, as a server's compression finds far fewer repeats in base64 than in the bytes.
import { inflateSync } from 'fflate/browser';

function bytesOf(base64: unknown): Uint8Array<ArrayBuffer> {
  const binary = atob(base64 as string);
  const deflated = new Uint8Array(binary.length);
  for (let i = 0; i < deflated.length; i++) deflated[i] = binary.charCodeAt(i);
  return inflateSync(deflated) as Uint8Array<ArrayBuffer>;
}

export const compile = (base64: unknown): WebAssembly.Module => new WebAssembly.Module(bytesOf(base64));

export const compileAsync = async (base64: unknown): Promise<WebAssembly.Module> =>
  WebAssembly.compile(bytesOf(base64));
