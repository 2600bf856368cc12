// The rows for `stream.partial()`, with a value after every 20 characters.
import assert from 'node:assert/strict';
import { parse } from 'jsonriver';
import { toolset } from 'toolvet/calls';
import { random, sentence } from './inputs.mjs';
import { isWanted, print } from './table.mjs';

const SIZE = 500_000;
const PIECE = 20;
const ROUNDS = 15;

const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
const row = object({ id: { type: 'integer' }, title: { type: 'string' }, done: { type: 'boolean' } });
const set = toolset(
  [
    { name: 'write_file', parameters: object({ path: { type: 'string' }, content: { type: 'string' } }) },
    { name: 'add_rows', parameters: object({ rows: { type: 'array', items: row } }) },
  ],
  { provider: 'openai', api: 'chat', strict: true },
);

/** As many items as make about `SIZE` characters of JSON. */
function fill(item) {
  const items = [];
  for (let size = 0; size < SIZE; size += JSON.stringify(items.at(-1)).length) items.push(item(items.length));
  return items;
}

const next = random(16);
const chunk = (call) => ({ choices: [{ index: 0, delta: { tool_calls: [{ index: 0, ...call }] } }] });

function withToolvet(name, events) {
  const stream = set.stream();
  stream.push(chunk({ id: 'call_1', function: { name } }));
  let value;
  for (const event of events) {
    stream.push(event);
    value = stream.partial()[0].value;
  }
  return value;
}

async function withJsonriver(_, events) {
  async function* pieces() {
    for (const event of events) yield event.choices[0].delta.tool_calls[0].function.arguments;
  }
  let value;
  for await (value of parse(pieces()));
  return value;
}

for (const [title, name, value] of [
  ['one string', 'write_file', { path: 'notes.txt', content: fill(() => sentence(next, 10)).join('\n') }],
  ['rows', 'add_rows', { rows: fill((id) => ({ id, title: sentence(next, 3), done: id % 3 === 0 })) }],
]) {
  const work = `\`partial\` after every ${PIECE} characters, ${SIZE / 1000} KB of ${title}`;
  if (!isWanted(work)) continue;
  const text = JSON.stringify(value);
  const events = [];
  for (let at = 0; at < text.length; at += PIECE)
    events.push(chunk({ function: { arguments: text.slice(at, at + PIECE) } }));
  // jsonriver is asynchronous, so `race` cannot time it.
  const best = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, follow] of [withToolvet, withJsonriver].entries()) {
      const start = performance.now();
      const last = await follow(name, events);
      best[at] = Math.min(best[at], performance.now() - start);
      if (round === 0) assert.deepEqual(last, value);
    }
  }
  print(work, best[0], '`jsonriver`', best[1], 2);
}
