// Loaded before each sample. Whatever address the sample fetches, the request goes to the scripted server instead.
const send = globalThis.fetch;

globalThis.fetch = (input, init) => {
  const request = new Request(input, init);
  return send(`${process.env.SCRIPTED_ORIGIN}/${encodeURIComponent(request.url)}`, request);
};
