// Inputs that several test files start from.

/** A tool without faults, with `properties` added to its own. */
export const tool = (properties = {}, rest = {}) => ({
  name: 'find_book',
  description: 'Finds a book.',
  parameters: { type: 'object', properties: { title: { type: 'string', description: 'Its title.' }, ...properties } },
  ...rest,
});

export const webhook = (rest = {}) => tool({}, { endpointUrl: 'https://library.example.com/find', ...rest });

/** A call and its result, in the shape of Chat Completions. */
export const exchange = (id, content = 'On the shelf.') => [
  { role: 'assistant', tool_calls: [{ id, type: 'function', function: { name: 'find_book', arguments: '{}' } }] },
  { role: 'tool', tool_call_id: id, content },
];

export const chatRequest = (turns) => ({
  model: 'gpt-4o',
  tools: [{ type: 'function', function: tool() }],
  messages: [{ role: 'user', content: 'Is it in?' }, ...turns],
});
