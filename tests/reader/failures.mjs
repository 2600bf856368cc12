// One refused request, as each logger, SDK and gateway records it.
import { REFUSAL, URL } from './forms.mjs';

export const WORDS = REFUSAL;
export const sent = { model: 'gpt-5', messages: [{ role: 'tool', tool_call_id: 'call_lost', content: '14:05' }] };

const error = { message: WORDS, type: 'invalid_request_error', param: null, code: null };
const body = JSON.stringify({ error });
const stackOf = (message) => `Error: ${message}\n    at send (/srv/app.js:4:2)`;
const sdk = { type: 'BadRequestError', message: `400 ${WORDS}`, stack: stackOf(`400 ${WORDS}`), status: 400, error };
const python = `Error code: 400 - {'error': {'message': "${WORDS}", 'type': 'invalid_request_error'}}`;
const traceback = `Traceback (most recent call last):\n  File "app.py", line 4, in send\nopenai.BadRequestError: ${python}`;
const litellm = `litellm.BadRequestError: OpenAIException - ${WORDS}`;
const information = { error_code: '400', error_class: 'BadRequestError', traceback, error_message: litellm };
const axios = {
  message: 'Request failed with status code 400',
  code: 'ERR_BAD_REQUEST',
  config: { url: URL, data: JSON.stringify(sent) },
  response: { status: 400, data: { error } },
};
const aiSdk = { name: 'AI_APICallError', url: URL, requestBodyValues: sent, statusCode: 400, responseBody: body };
const req = { url: URL, body: sent };

export const failures = {
  'pino, with a status in res': { level: 50, req, res: { statusCode: 400 }, err: sdk, msg: 'request failed' },
  'bunyan, whose error has no status': { level: 50, req, err: { message: sdk.message, stack: sdk.stack } },
  'a record with only a stack': { req, err: { stack: sdk.stack } },
  'an app that answers 500': { req, res: { statusCode: 500, body: { error: 'Sorry. '.repeat(30) } }, err: sdk },
  'an error with a cause': { request: sent, err: { message: 'the agent failed', cause: sdk } },
  'winston, with the error spread': { level: 'error', message: sdk.message, stack: sdk.stack, request: sent },
  'winston, with the error as a member': { level: 'error', request: sent, error: { status: 400, error } },
  "Anthropic's SDK": { req, err: { message: `400 ${JSON.stringify({ type: 'error', error })}` } },
  "Gemini's SDK": { req, err: { message: JSON.stringify({ error: { code: 400, message: WORDS } }) } },
  'the AWS SDK': { req, err: { message: WORDS, $metadata: { httpStatusCode: 400 } } },
  'the AI SDK': { level: 'error', error: aiSdk },
  'the AI SDK, after retries': { err: { message: 'Failed after 3 attempts.', lastError: aiSdk } },
  axios: { level: 'error', error: axios },
  'axios, beside the request': { req, err: axios },
  OpenRouter: { request: sent, error: { code: 400, message: 'Provider returned error', metadata: { raw: body } } },
  'a record with flat fields': { request: sent, status_code: 400, error_message: WORDS },
  'Python logging, with exc_info': { levelname: 'ERROR', message: 'failed', request: sent, exc_info: traceback },
  'Python logging, with str(e)': { levelname: 'ERROR', message: python, request: sent },
  'structlog, with a traceback': { event: 'failed', level: 'error', request: sent, exception: traceback },
  'structlog, with dicts': { request: sent, exception: [{ exc_type: 'BadRequestError', exc_value: python }] },
  "LiteLLM's payload": { status: 'failure', ...sent, response: {}, error_str: litellm, error_information: information },
  "LiteLLM's spend log": { proxy_server_request: sent, metadata: { error_information: information } },
};
