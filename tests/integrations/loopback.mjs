import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** Starts a server on loopback that lasts as long as the test, and records each request before `answer` gets it. */
export async function serve(t, answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body: await text(incoming) };
    requests.push(request);
    answer(response, request);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

/** An `answer` that is always the same JSON. */
export const json = (status, body) => (response) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
