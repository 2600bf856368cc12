/** The build makes this whatever its loader takes: base64, a compiled module, a URL or a file name. */
declare module '*.wasm' {
  const wasm: unknown;
  export default wasm;
}
