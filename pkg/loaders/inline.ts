/** The default: the module is base64 inside the JavaScript, so that every bundler works without being told about it. */
export function load(base64: unknown): WebAssembly.Module {
  const binary = atob(base64 as string);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new WebAssembly.Module(bytes);
}
