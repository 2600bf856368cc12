// Attachments that an SDK holds as bytes, where the wire has base64.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HumanMessage } from '@langchain/core/messages';
import { fix } from 'toolvet';
import { estimateTokens, translate } from 'toolvet/history';
import { PNG } from './messages.mjs';

const words = Buffer.from('Each branch closes at its own time. '.repeat(2000));
const FORMS = [words, new Uint8Array(words), new Uint8Array(words).buffer];
const CHATS = {
  'the AI SDK': (data) => [{ role: 'user', content: [{ type: 'file', mediaType: 'text/plain', data }] }],
  LangChain: (data) => [new HumanMessage({ content: [{ type: 'file', mimeType: 'text/plain', data }] })],
  Converse: (bytes) => ({
    modelId: 'us.anthropic.claude-sonnet-4-6',
    messages: [{ role: 'user', content: [{ document: { name: 'hours', format: 'txt', source: { bytes } } }] }],
  }),
};

for (const [title, chat] of Object.entries(CHATS)) {
  test(`${title}: bytes count as their base64 does`, () => {
    const expected = estimateTokens(chat(words.toString('base64')));
    assert.ok(expected > 10_000);
    for (const bytes of FORMS) assert.equal(estimateTokens(chat(bytes)), expected);
  });
}

test('`translate` carries bytes over', () => {
  const messages = [{ role: 'user', content: [{ type: 'image', image: Buffer.from(PNG, 'base64') }] }];
  const { request } = translate(messages, { provider: 'anthropic', model: 'claude-sonnet-4-6' });
  assert.deepEqual(request.messages[0].content[0].source, { type: 'base64', media_type: 'image/png', data: PNG });
});

test('a block that a repair writes anew keeps its bytes', () => {
  const bytes = new Uint8Array(Buffer.from(PNG, 'base64'));
  const image = { image: { format: 'png', source: { bytes } } };
  const messages = [{ role: 'user', content: [{ toolResult: { toolUseId: 'gone', content: [image] } }] }];
  const { output, changes } = fix({ modelId: 'us.anthropic.claude-sonnet-4-6', messages });
  assert.equal(changes[0].rule, 'orphan-result');
  assert.equal(output.messages[0].content.find((block) => block.image).image.source.bytes, bytes);
});
