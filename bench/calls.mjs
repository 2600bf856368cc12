// The rows for `toolvet/calls`.
import assert from 'node:assert/strict';
import { Validator } from '@cfworker/json-schema';
import Ajv from 'ajv/dist/2020.js';
import { parse as parsePartial } from 'partial-json';
import { toolset } from 'toolvet/calls';
import { readLines, servers } from './corpus.mjs';
import { random, sentence, ticket, tools } from './inputs.mjs';
import { isWanted, row } from './table.mjs';

const STRICT = { provider: 'openai', api: 'responses', model: 'gpt-5.4', strict: true };
const CFWORKER = '`JSON.parse` and `@cfworker/json-schema`';
const TENANTS = 1000;
const TOOLS_OF_A_TENANT = 20;

const cfworker = (schema) => new Validator(schema, '2020-12', false);
const others = tools(50).slice(1);
const call = { name: ticket.tool.name, arguments: ticket.arguments };

/** Equal schemas are compiled once, so a first `read` needs one that is new. */
let lastSerial = 0;
const newTicket = () => ({ ...ticket.tool, parameters: { ...ticket.tool.parameters, title: `${++lastSerial}` } });

const ajv = new Ajv({ allErrors: true, strict: false, addUsedSchema: false });
function firstAjv() {
  ajv.compile(newTicket().parameters)(JSON.parse(call.arguments));
  ajv.removeSchema();
}

row(
  '`toolset` of 50 and the first `read`',
  () => toolset([...others, newTicket()]).read(call),
  'Ajv, compiling that one tool',
  firstAjv,
  2,
);
row(
  'the same, converted for strict',
  () => toolset([...others, newTicket()], STRICT).read(call),
  'Ajv, compiling that one tool',
  firstAjv,
);
row(
  '`toolset` of one and the first `read`',
  () => toolset([newTicket()]).read(call),
  '`@cfworker/json-schema`',
  () => cfworker(newTicket().parameters).validate(JSON.parse(call.arguments)),
);

const set = toolset([...others, ticket.tool]);
const [warmCfworker, warmAjv] = [cfworker(ticket.tool.parameters), ajv.compile(ticket.tool.parameters)];
row(
  'warm `read`',
  () => set.read(call),
  CFWORKER,
  () => warmCfworker.validate(JSON.parse(call.arguments)),
  2,
);
row(
  'warm `read`',
  () => set.read(call),
  '`JSON.parse` and Ajv',
  () => warmAjv(JSON.parse(call.arguments)),
);

/** Each tenant has one recorded call, its tool, and some tools of MCP servers. */
function readOverTenants(name, recorded) {
  if (!isWanted(name)) return;
  const pool = servers
    .flat()
    .map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema }));
  const next = random(18);
  const tenants = recorded.map(({ tool, arguments: text, valid }) => {
    const start = Math.floor(next() * (pool.length - TOOLS_OF_A_TENANT));
    const list = [tool, ...pool.slice(start, start + TOOLS_OF_A_TENANT - 1)];
    const call = { name: tool.name, arguments: text };
    const tenant = { set: toolset(list), validator: cfworker(structuredClone(tool.parameters)), call };
    assert.equal(tenant.set.read(call).ok, valid);
    return tenant;
  });
  function validate({ validator, call }) {
    try {
      validator.validate(JSON.parse(call.arguments));
    } catch {}
  }
  row(
    name,
    () => tenants.forEach(({ set, call }) => void set.read(call)),
    CFWORKER,
    () => tenants.forEach(validate),
    2,
  );
}

/** The requests and their responses are recorded, and each set has its request's tools. */
function replyAndAppend(recorded) {
  const rounds = recorded.map(({ input, response, api }) => {
    const set = toolset(input);
    const reply = set.reply(response, api);
    const outputs = reply.calls.map(() => ({ found: 3, note: 'All three are on loan.' }));
    return { set, input, response, api, reply, outputs };
  });
  const rewrite = (value) => void JSON.parse(JSON.stringify(value));
  const peer = '`JSON.stringify` and `JSON.parse`';
  row(
    `\`toolset\` of ${rounds.length} recorded requests' tools, one by one`,
    () => rounds.forEach(({ input }) => void toolset(input.tools ?? input)),
    peer,
    () => rounds.forEach(({ input }) => void rewrite(input.tools ?? input)),
  );
  row(
    `\`reply\`, ${rounds.length} recorded responses, one by one`,
    () => rounds.forEach(({ set, response, api }) => void set.reply(response, api)),
    peer,
    () => rounds.forEach(({ response }) => void rewrite(response)),
  );
  row(
    '`append`, their turns and results',
    () => rounds.forEach(({ set, input, reply, outputs }) => void set.append(input, reply, outputs)),
    `${peer} of the request`,
    () => rounds.forEach(({ input }) => void rewrite(input)),
  );
}

if (servers.length > 0) {
  const judged = readLines('arguments.jsonl').filter(({ tool, valid }) => valid !== null && tool.parameters);
  readOverTenants(
    `\`read\`, a real call to each of ${TENANTS.toLocaleString('en')} live toolsets of ${TOOLS_OF_A_TENANT}`,
    judged.slice(0, TENANTS),
  );
  replyAndAppend(readLines('replies.jsonl').filter(({ response }) => response));
}

const long = JSON.stringify({ ...JSON.parse(call.arguments), body: sentence(random(3), 10_000) }).match(/.{1,20}/gs);
const chunk = (delta, reason = null) => ({ id: 'chatcmpl-1', choices: [{ index: 0, delta, finish_reason: reason }] });
const piece = (text) => chunk({ tool_calls: [{ index: 0, function: { arguments: text } }] });
const events = [
  chunk({ tool_calls: [{ index: 0, id: 'call_1', function: { name: call.name } }] }),
  ...long.map(piece),
  chunk({}, 'tool_calls'),
];
row(
  `joining a ${Math.round(long.join('').length / 1024)} KB streamed call and reading it`,
  () => {
    const stream = set.stream('chat');
    for (const event of events) stream.push(event);
    set.read(stream.end()[0]);
  },
  '`partial-json` on each delta',
  () => {
    let text = '';
    for (const delta of long) {
      text += delta;
      parsePartial(text);
    }
  },
  20,
);
