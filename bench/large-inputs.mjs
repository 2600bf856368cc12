// Inputs of ten times the usual size and beyond, each with its target.
import { chatRequest, history, tools } from './inputs.mjs';

const STRICT = { provider: 'openai', api: 'responses', strict: true };
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const object = (entries, rest) => ({ type: 'object', properties: Object.fromEntries(entries), ...rest });
const tool = (parameters) => [{ name: 'large', description: 'Is large.', parameters }];
const ref = (i) => ({ $ref: `#/$defs/d${i}` });

const definitions = (count, define) =>
  tool(
    object([['start', ref(0)]], {
      required: ['start'],
      $defs: Object.fromEntries(times(count + 1, (i) => [`d${i}`, i < count ? define(i) : { type: 'string' }])),
    }),
  );

const claude = (messages) => ({ model: 'claude-sonnet-4-6', max_tokens: 64, messages });
const user = (content) => ({ role: 'user', content });
const use = (id) => ({ type: 'tool_use', id, name: 'f', input: {} });
const result = (id) => ({ type: 'tool_result', tool_use_id: id, content: 'Done.' });
const image = (bytes) => ({
  type: 'image',
  source: { type: 'base64', media_type: 'image/png', data: 'A'.repeat(bytes) },
});

/** Each takes a scale, of which 1 is the full size, and gives `[input, target]`. */
export const toolInputs = {
  '10,000 tools': (scale) => [tools(10_000 * scale), STRICT],
  '10,000 tools with one illegal name': (scale) => [
    tools(10_000 * scale).map((one) => ({ ...one, name: 'a.b' })),
    { provider: 'anthropic', strict: true },
  ],
  '100,000 properties': (scale) => [tool(object(times(100_000 * scale, (i) => [`p${i}`, { type: 'string' }]))), STRICT],
  '100,000 faulty properties': (scale) => [
    tool(object(times(100_000 * scale, (i) => [`p[${i}]`, { type: 'str', minLenght: 1 }]))),
    { provider: 'anthropic' },
  ],
  'a chain of 50,000 references': (scale) => [definitions(50_000 * scale, (i) => ref(i + 1)), STRICT],
  'a chain of 50,000 objects': (scale) => [
    definitions(50_000 * scale, (i) => object([['next', ref(i + 1)]])),
    { provider: 'meta' },
  ],
  'definitions that double 40 times': () => [
    definitions(40, (i) =>
      object([
        ['a', ref(i + 1)],
        ['b', ref(i + 1)],
      ]),
    ),
    { provider: 'gemini', geminiField: 'parameters' },
  ],
  'unions that double 40 times': () => [
    definitions(40, (i) => ({ anyOf: [ref(i + 1), { allOf: [ref(i + 1), ref(i + 1)] }] })),
    STRICT,
  ],
};

export const historyInputs = {
  '100,000 history items': (scale) => [chatRequest(tools(1), history(100_000 * scale)), {}],
  '20,000 orphaned results': (scale) => [
    chatRequest(
      tools(1),
      history(80_000 * scale).filter((message) => !message.tool_calls),
    ),
    {},
  ],
  '20,000 unanswered calls': (scale) => [claude(history(80_000 * scale, 'messages').filter((_, i) => i % 4 !== 2)), {}],
  '20,000 orphans in one turn': (scale) => [claude([user(times(20_000 * scale, (i) => result(`t${i}`)))]), {}],
  '20,000 calls with one id, answered late': (scale) => [
    claude([
      user('Go.'),
      { role: 'assistant', content: times(20_000 * scale, () => use('f:0')) },
      user('Well?'),
      ...times(20_000 * scale, () => user([result('f:0')])),
    ]),
    {},
  ],
  'a 30 MB inline image': (scale) => [claude([user([image(30_000_000 * scale), result('t1')])]), {}],
};
