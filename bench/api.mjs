// The rows for the JavaScript API.
import { toStrictJsonSchema } from 'openai/lib/transform';
import { check, convert, explain, fix, hideSecrets, measure } from 'toolvet';
import { translate, trim } from 'toolvet/history';
import { YamlSource } from 'toolvet/source/yaml';
import { parse as parseYaml, stringify as toYaml } from 'yaml';
import { parseLines, readFolder, servers } from './corpus.mjs';
import { chatRequest, history, ticket, tools } from './inputs.mjs';
import { besideParse, row } from './table.mjs';

const STRICT = { provider: 'openai', api: 'responses', model: 'gpt-5.4', strict: true };

/** It throws at the first fault, as it does for about half of real tools. */
function makeStrict(schema) {
  try {
    toStrictJsonSchema(schema);
  } catch {}
}

function besideOpenAi(name, lists, work, goal) {
  const schemas = lists.flat().map((tool) => tool.inputSchema ?? tool.parameters);
  row(
    name,
    () => lists.forEach((list) => void work(list, STRICT)),
    '`toStrictJsonSchema`',
    () => schemas.forEach(makeStrict),
    goal,
  );
}

const CLAUDE = { provider: 'anthropic', api: 'messages', model: 'claude-sonnet-4-6', lossy: true };
const GPT = { provider: 'openai', api: 'chat', model: 'gpt-5.4', lossy: true };

/** The goal is to take at most 3.5 times as long. */
function besideRewriting(name, jobs) {
  row(
    name,
    () => jobs.forEach(({ text, target }) => void translate(text, target)),
    '`JSON.parse` and `JSON.stringify`',
    () => jobs.forEach(({ text }) => void JSON.stringify(JSON.parse(text))),
    0.286,
  );
}

/** Each accepted request that holds a result and needs no stored state goes to another API. */
function translateRecorded(recorded) {
  const jobs = recorded
    .filter(({ verdict }) => verdict === 'accept')
    .map(({ input, provider, api, model }) => ({
      text: JSON.stringify(input),
      target: { ...(api === 'messages' ? GPT : CLAUDE), from: { provider, api, model } },
    }))
    .filter(({ text }) => /tool_call_id|_call_output|tool_?result|function_?response/i.test(text))
    .filter(({ text }) => !/"(previous_response_id|conversation|cachedContent|container)":"/.test(text));
  besideRewriting(`\`translate\`, ${jobs.length} recorded requests, one by one`, jobs);
}

const fifty = tools(50);

besideParse('`check`, 50 tools', chatRequest(fifty), check, 1);
besideParse('`check`, 600 Chat messages', chatRequest(tools(1), history(600)), check, 1);
besideParse(
  '`check`, 600 Anthropic messages',
  { model: 'claude-sonnet-4-6', max_tokens: 64, messages: history(600, 'messages') },
  check,
  1,
);
besideParse('`check`, 60,000 Chat messages', chatRequest(tools(1), history(60_000)), check);
if (servers.length > 0) {
  const real = servers
    .flat()
    .filter((_, i) => i % 29 === 0)
    .slice(0, 50);
  const functions = real.map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema }));
  besideParse('`check`, 50 real tools', chatRequest(functions), check, 1);
  const recorded = readFolder('recorded').flatMap(parseLines);
  const requests = recorded.map(({ input, provider, api, model }) => [JSON.stringify(input), { provider, api, model }]);
  row(
    `\`check\`, ${requests.length} recorded requests, one by one`,
    () => requests.forEach(([text, target]) => void check(text, target)),
    '`JSON.parse`',
    () => requests.forEach(([text]) => void JSON.parse(text)),
    1,
  );
  translateRecorded(recorded);
  besideOpenAi(`strict \`check\`, ${servers.flat().length} real tools as objects`, servers, check, 3);
  besideOpenAi(`strict \`convert\`, ${servers.flat().length} real tools`, servers, convert, 2);
}
besideOpenAi('strict `check`, 50 tools as objects', [fifty], check, 3);
besideOpenAi('strict `check`, one small tool', [[ticket.tool]], check, 2);
besideOpenAi('strict `convert`, 50 tools', [fifty], convert, 2);
besideOpenAi('strict `convert`, one small tool', [[ticket.tool]], convert, 2);

const damaged = (count) =>
  chatRequest(
    tools(1),
    history(count).filter((_, i) => i % 40 !== 1),
  );
besideParse('`fix`, 12 messages with one orphan', damaged(12), fix);
besideParse('`fix`, 600 messages with 15 orphans', damaged(600), fix);
besideParse('`fix`, 60,000 messages with 1,500 orphans', damaged(60_000), fix);
for (const count of [600, 100_000]) {
  const text = JSON.stringify(chatRequest(tools(1), history(count - 4)));
  besideRewriting(`\`translate\`, ${count.toLocaleString('en')} Chat messages to Anthropic`, [
    { text, target: CLAUDE },
  ]);
}
besideParse('`measure`, one small tool', ticket.tool, (text) => measure(text, STRICT));
besideParse('`measure`, 50 tools', fifty, (text) => measure(text, STRICT));

const refusal =
  "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.";
besideParse('`explain`, 12 messages', damaged(12), (text) => explain(refusal, text));
besideParse('`explain`, 600 messages', damaged(600), (text) => explain(refusal, text));
besideParse('`hideSecrets`, 600 messages', damaged(600), hideSecrets);
besideParse('`trim` to half, 600 messages', chatRequest(tools(1), history(600)), (text) =>
  trim(text, { maxTokens: 20_000 }),
);
for (const count of [12, 10_000]) {
  const text = toYaml(damaged(count));
  const fixYaml = () => {
    const source = new YamlSource(text);
    source.apply(fix(source.json).patch);
  };
  row(`\`fix\`, ${count.toLocaleString('en')} messages in YAML`, fixYaml, "`yaml`'s `parse`", () => parseYaml(text));
}
