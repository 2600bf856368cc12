import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { createGoogleGenerativeAI as createGoogle7 } from '@ai-sdk/google-4';
import { ChatAnthropic } from '@langchain/anthropic';
import { ChatGoogleGenerativeAI } from '@langchain/google-genai';
import { ChatOpenAI } from '@langchain/openai';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import * as sdk6 from 'ai';
import * as sdk7 from 'ai-7';
import { createAgent } from 'langchain';
import { aiSdkTools } from 'toolvet/ai-sdk';
import { langChainTools } from 'toolvet/langchain';
import { AI_SDK_MODELS, assertAccepted } from './messages.mjs';
import { script } from './script.mjs';

globalThis.AI_SDK_LOG_WARNINGS = false;

const server = fileURLToPath(import.meta.resolve('@modelcontextprotocol/server-everything/dist/index.js'));
const client = new Client({ name: 'test', version: '1.0.0' });
await client.connect(new StdioClientTransport({ command: process.execPath, args: [server], stderr: 'ignore' }));
after(() => client.close());

const pictured = await client.callTool({ name: 'get-tiny-image', arguments: {} });
const structured = await client.callTool({ name: 'get-structured-content', arguments: { location: 'Chicago' } });
const failed = await client.callTool({ name: 'get-sum', arguments: {} });
const image = pictured.content.find(({ type }) => type === 'image').data;
const listing = { tools: [{ name: 'ask', inputSchema: { type: 'object', properties: { q: { type: 'string' } } } }] };

const throughSdk = (sdk, modelWith) => async (output, fetch) => {
  const model = modelWith(fetch);
  const { tools } = aiSdkTools(listing, { model, run: () => output });
  const { steps } = await sdk.generateText({ model, tools, prompt: 'Go.', stopWhen: sdk.stepCountIs(2) });
  return steps[0].toolResults[0].output;
};

const throughLangChain = (modelWith) => async (output, fetch) => {
  const model = modelWith(fetch);
  const { tools } = langChainTools(listing, { model, run: () => output });
  const { messages } = await createAgent({ model, tools }).invoke({ messages: 'Go.' });
  return messages[2].artifact ?? JSON.parse(messages[2].content);
};

const apiKey = 'test';
const gemini7 = (fetch) => createGoogle7({ apiKey, fetch })('gemini-3-pro-preview');
const claude = (fetch) => new ChatAnthropic({ model: 'claude-sonnet-4-5', apiKey, clientOptions: { fetch } });
const gpt = (fetch) => new ChatOpenAI({ model: 'gpt-4.1', apiKey, configuration: { fetch } });
const gemini = () => new ChatGoogleGenerativeAI({ model: 'gemini-2.5-flash', apiKey });

/** Each way to a model, and whether its package can send an image in a result. */
const ROUTES = [
  ['AI SDK 6, Anthropic', throughSdk(sdk6, AI_SDK_MODELS.anthropic), true],
  ['AI SDK 6, Gemini', throughSdk(sdk6, AI_SDK_MODELS.gemini), true],
  ['AI SDK 6, Chat', throughSdk(sdk6, AI_SDK_MODELS.openai), false],
  ['AI SDK 7, Gemini', throughSdk(sdk7, gemini7), true],
  ['LangChain, Anthropic', throughLangChain(claude), true],
  ['LangChain, Chat', throughLangChain(gpt), false],
  ['LangChain, Gemini', throughLangChain(gemini), false],
];

for (const [title, send, takesImages] of ROUTES) {
  test(`${title}: an MCP result reaches the model once, with its image as an image and its error`, async (t) => {
    async function sent(output) {
      const { fetch, requests } = script({ q: 'a' });
      // Google's client takes no `fetch` of its own.
      t.mock.method(globalThis, 'fetch', fetch);
      assert.deepEqual(await send(output, fetch), output, 'the app gets the result whole');
      assertAccepted(requests[1]);
      return JSON.stringify(requests[1].body);
    }
    const withImage = await sent(pictured);
    assert.equal(withImage.split(image).length - 1, takesImages ? 1 : 0);
    assert.ok(withImage.includes(takesImages ? `"data":"${image}"` : 'image/png, which cannot be shown'));
    assert.equal((await sent(structured)).match(/humidity/g).length, 1);
    const withError = await sent(failed);
    assert.match(withError, /The tool call failed/);
    if (/SDK.*Anthropic/.test(title)) assert.match(withError, /"is_error":true/);
    assert.match(await sent({ content: 'mine', pages: [1] }), /mine.*pages/);
  });
}

test("a stored chat's MCP result is sent in the same way", async () => {
  const { tools } = aiSdkTools(listing, { provider: 'anthropic', run() {} });
  const part = { type: 'tool-ask', toolCallId: 'c', state: 'output-available', input: {}, output: pictured };
  const [, { content }] = await sdk6.convertToModelMessages([{ role: 'assistant', parts: [part] }], { tools });
  assert.deepEqual(content[0].output.value[1], { type: 'image-data', mediaType: 'image/png', data: image });
});
