/** The build makes this whatever its loader takes: base64, a compiled module, or a file name. */
declare module '*.wasm' {
  const wasm: unknown;
  export default wasm;
}
