// Plays every server that the manual's samples talk to.
import { check, route } from 'toolvet';
import { scripted } from '../calls/scripted.mjs';
import { answer as answerAsMcpServer } from '../cli/server.mjs';
import { json } from '../integrations/loopback.mjs';

/** The model calls each of these that it is offered, once, and then answers. */
const ARGUMENTS = {
  find: { title: 'Emma' },
  renew: { loan: 'L-17' },
  books_tag: { labels: [{ key: 'genre', value: 'poetry' }] },
  library__find_book: { query: 'Emma' },
  find_book: { query: 'Emma' },
};

/** Which requests fail in a page about failing over. */
const OUTAGES = {
  'docs/guides/failover.md': ({ host }) => host === 'api.openai.com',
  'docs/guides/ai-sdk.md': ({ host }, { messages }) => host === 'openrouter.ai' && messages.at(-1).role === 'tool',
};

/** The manual's local server is llama.cpp behind a proxy that has a limit of its own. */
const LOCAL_SERVER = {
  provider: 'llamacpp',
  tables: [{ version: 1, provider: 'llamacpp', rules: { 'too-many-tools': { max: 32 } } }],
};

function nextTurn({ tools, messages, input, contents }) {
  const mentions = (value, name) => JSON.stringify(value ?? []).includes(`"name":"${name}"`);
  const turns = messages ?? input ?? contents;
  const name = Object.keys(ARGUMENTS).find((name) => mentions(tools, name) && !mentions(turns, name));
  return name ? { calls: [{ id: `call_${name}`, name, value: ARGUMENTS[name] }] } : { text: 'It is done.' };
}

function answerAsModel(url, body) {
  const { findings } = check(body, { url: url.href, ...(url.hostname === 'localhost' && LOCAL_SERVER) });
  const error = findings.find(({ severity }) => severity === 'error');
  if (error) return json(400, { error: { message: error.message } });
  return json(200, scripted(route(url.href).api, nextTurn(body)).response);
}

/** The `answer` of a loopback server for one page. A request's path is the address that the sample asked for. */
export const providersFor = (page) => (response, request) => {
  const url = new URL(decodeURIComponent(request.url.slice(1)));
  if (request.method !== 'POST') return response.writeHead(405).end();
  const body = JSON.parse(request.body);
  if (OUTAGES[page]?.(url, body)) return json(503, { error: { message: 'Overloaded' } })(response);
  if (url.pathname !== '/mcp') return answerAsModel(url, body)(response);
  const reply = answerAsMcpServer(body, 'modern');
  return reply ? json(200, reply)(response) : response.writeHead(202).end();
};
