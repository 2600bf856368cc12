// What the tests of the frameworks' messages share.
import assert from 'node:assert/strict';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { check } from 'toolvet';

export const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

export const AI_SDK_MODELS = {
  openai: (fetch) => createOpenAI({ apiKey: 'test', fetch }).chat('gpt-4.1'),
  anthropic: (fetch) => createAnthropic({ apiKey: 'test', fetch })('claude-sonnet-4-5'),
  gemini: (fetch) => createGoogleGenerativeAI({ apiKey: 'test', fetch })('gemini-2.5-flash'),
};

export const TARGETS = [
  { provider: 'openai', api: 'chat', model: 'gpt-4.1' },
  { provider: 'openai', api: 'responses', model: 'gpt-4.1' },
  { provider: 'anthropic', model: 'claude-sonnet-4-5' },
  { provider: 'gemini', model: 'gemini-2.5-flash' },
];

export const rulesOf = ({ findings }) => findings.map(({ severity, rule }) => `${severity} ${rule}`);
export const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error');

/** Fails if the provider's rules refuse a request that reached the wire. */
export const assertAccepted = ({ url, body }) =>
  assert.deepEqual(errorsOf(check(body, { url })), [], JSON.stringify(body.messages ?? body.contents));
