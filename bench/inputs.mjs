// Seeded inputs for the benchmarks and the tests of scale.

/** A small seeded generator of numbers in [0, 1). */
export function random(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const WORDS =
  'the a shelf loan reader branch title due find renew return hold copy author within for of each when'.split(' ');

export const sentence = (next, words) =>
  Array.from({ length: words }, () => WORDS[Math.floor(next() * WORDS.length)]).join(' ');

function property(next, depth) {
  const description = sentence(next, 4 + Math.floor(next() * 12));
  const pick = next();
  if (pick < 0.45) return { type: 'string', description };
  if (pick < 0.6) return { type: 'integer', minimum: 1, maximum: 100, description };
  if (pick < 0.7) return { type: 'boolean', description };
  if (pick < 0.8) return { type: 'string', enum: ['hardback', 'paperback', 'ebook'], description };
  if (pick < 0.92 || depth > 1) return { type: 'array', items: { type: 'string' }, description };
  return { ...schema(next, depth + 1), description };
}

function schema(next, depth = 0) {
  const names = Array.from({ length: 2 + Math.floor(next() * 6) }, (_, i) => `${WORDS[2 + i]}_${depth}`);
  const properties = Object.fromEntries(names.map((name) => [name, property(next, depth)]));
  return { type: 'object', properties, required: names.filter(() => next() < 0.6) };
}

/** Plain function tools of about 1 KB each, with optional properties and open objects. */
export function tools(count, seed = 1) {
  const next = random(seed);
  return Array.from({ length: count }, (_, i) => ({
    name: `tool_${i}`,
    description: sentence(next, 30),
    parameters: schema(next),
  }));
}

/** A valid conversation of about `count` messages, in the shape of `chat` or `messages`. */
export function history(count, api = 'chat', seed = 2) {
  const next = random(seed);
  const messages = [];
  for (let i = 0; messages.length < count; i++) {
    const [id, input, output] = [
      `call_${i}_${Math.floor(next() * 1e9)}`,
      { title: sentence(next, 5) },
      sentence(next, 20 + Math.floor(next() * 120)),
    ];
    messages.push({ role: 'user', content: sentence(next, 10 + Math.floor(next() * 30)) });
    if (api === 'chat') {
      const call = { id, type: 'function', function: { name: 'tool_0', arguments: JSON.stringify(input) } };
      messages.push(
        { role: 'assistant', content: null, tool_calls: [call] },
        { role: 'tool', tool_call_id: id, content: output },
      );
    } else {
      messages.push(
        { role: 'assistant', content: [{ type: 'tool_use', id, name: 'tool_0', input }] },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: output }] },
      );
    }
    messages.push({ role: 'assistant', content: sentence(next, 10 + Math.floor(next() * 60)) });
  }
  return [...messages, { role: 'user', content: 'Thank you.' }];
}

/** A Chat Completions request that OpenAI accepts. */
export const chatRequest = (list, messages = history(0)) => ({
  model: 'gpt-4.1',
  messages,
  tools: list.map((definition) => ({ type: 'function', function: definition })),
});

/** A tool with every kind of keyword that a call is commonly checked against, and valid arguments for it. */
export const ticket = {
  tool: {
    name: 'create_ticket',
    description: 'Opens a support ticket.',
    parameters: {
      type: 'object',
      properties: {
        title: { type: 'string', minLength: 1, maxLength: 120, description: 'One line that sums it up.' },
        priority: { type: 'string', enum: ['low', 'medium', 'high', 'urgent'], description: 'How soon it matters.' },
        body: { type: 'string', description: 'What happened, and what was expected.' },
        labels: { type: 'array', items: { type: 'string' }, maxItems: 8, description: 'Words to file it under.' },
        reporter: {
          type: 'object',
          properties: { name: { type: 'string' }, seat: { type: 'integer', minimum: 1 } },
          required: ['name', 'seat'],
          additionalProperties: false,
        },
      },
      required: ['title', 'priority', 'body', 'labels', 'reporter'],
      additionalProperties: false,
    },
  },
  arguments: JSON.stringify({
    title: 'The catalogue is down',
    priority: 'high',
    body: 'Searching by author gives an empty page at every branch since this morning.',
    labels: ['catalogue', 'search'],
    reporter: { name: 'Front desk', seat: 4 },
  }),
};
