/** What every project does with the package, however it got it. It gives "invalid-name invalid". */
globalThis.run = ({ check }, { toolset }) => {
  const tools = [{ name: 'find book', parameters: { type: 'object', properties: { isbn: { type: 'string' } } } }];
  const { findings } = check(tools, { provider: 'openai' });
  const { reason } = toolset(tools, { provider: 'openai' }).read({ name: 'find_book', arguments: '{"isbn":1}' });
  return `${findings[0].rule} ${reason}`;
};
