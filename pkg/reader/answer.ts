// Finds the provider's status and words in a record of a failed request.
import { isRecord, type Members } from '../core/plain/members.js';
import { ERROR_KEYS, LEVEL_KEYS, REPLY_KEYS, STATUS_KEYS } from './outcome-keys.js';
import { parsedJson } from './parsed-json.js';
import type { Answer } from './types.js';

/** A gateway's error holds the provider's, and an SDK's holds the gateway's. */
const DEEPEST_ERROR = 12;

const BODY_KEYS = ['body', 'data', 'text'];
const CAUSE_KEYS = ['cause', 'lastError', 'errors', 'Error'];
const WORD_KEYS = ['message', 'Message', 'msg', 'detail', 'description', 'exc_value'];
const TRACE_KEYS = ['stack', 'stack_trace', 'traceback'];

/** Inside an error, Gemini and LiteLLM call the status a code. */
const CODE_KEYS = [...STATUS_KEYS, 'code', 'error_code'];

/** What a log's own line says, which is seldom what the provider said. */
const LINE_KEYS = ['message', 'msg', 'event'];

/** As the SDKs for JavaScript, those for Python, and axios write it. */
const STATUS_IN_TEXT = /^([45]\d\d) |\b(?:error|status) code:? ([45]\d\d)\b/i;

/** The class and the status that an SDK puts before the provider's words. */
const PREAMBLE = /^(?:[\w.]*Error: )?(?:Error code: [45]\d\d - |[45]\d\d )?/;

/** These say no more than the status does. */
const NO_WORDS =
  /^(?:|Request failed with status code \d+|status code \(no body\)|Bad Request|Provider returned error|NoneType: None)$/i;

const statusAt = (record: Members, keys: string[]): number | undefined =>
  keys
    .map((key) => record[key])
    .filter((code) => typeof code === 'number' || typeof code === 'string')
    .map(Number)
    .find((code) => code >= 400 && code < 600);

const isClientError = ({ status = 500 }: Answer) => status < 500;

/**
 * The most telling of several accounts of one failure. Words count for more than a status alone, and a 4xx for more
 * than the 500 that an app made of it. Of the rest, a wrapper's words are nearly always the shorter.
 *
 * @param status That of the record which holds the accounts.
 */
export function mostTelling(accounts: (Answer | undefined)[], status?: number): Answer | undefined {
  const all = accounts.flatMap((account) => (account ? [{ ...account, status: account.status ?? status }] : []));
  const [worded] = all
    .filter(({ message }) => message)
    .sort((a, b) => +isClientError(b) - +isClientError(a) || (b.message?.length ?? 0) - (a.message?.length ?? 0));
  const known = worded?.status ?? all.find((account) => account.status)?.status ?? status;
  if (!known && !worded) return undefined;
  return { ...(known && { status: known }), ...(worded && { message: worded.message }) };
}

/** An error's own text, without the frames that JavaScript prints after it and Python before it. */
function withoutFrames(text: string): string {
  const isPython = text.includes('Traceback (most recent call last)');
  const start = isPython ? Array.from(text.matchAll(/^[\w.]+: /gm)).at(-1)?.index : 0;
  return (text.slice(start).split(/\n {2,}at /, 1)[0] ?? '').trim();
}

/** Reads an error's message, which may quote the provider's whole body. */
export function answerInText(text: string, depth = 0): Answer | undefined {
  const own = withoutFrames(text);
  const [, leading, named] = STATUS_IN_TEXT.exec(own.replace(/^\w*Error: /, '')) ?? [];
  const words = own.replace(PREAMBLE, '');
  const body = /^[[{]/.test(words) ? parsedJson(words) : undefined;
  const account = body === undefined ? { message: NO_WORDS.test(words) ? undefined : words } : inBody(body, depth + 1);
  return mostTelling([account], Number(leading ?? named) || undefined);
}

/** A body in a shape that is not known is quoted whole. */
function inBody(body: unknown, depth: number): Answer | undefined {
  const answer = inError(body, depth);
  if (answer || depth > DEEPEST_ERROR || typeof body !== 'object' || Object.keys(body ?? {}).length === 0)
    return answer;
  return { message: JSON.stringify(body) };
}

/** Reads what is known to tell of a failure. Only named members are read, so that no header is ever quoted. */
function inError(error: unknown, depth: number): Answer | undefined {
  if (depth > DEEPEST_ERROR) return undefined;
  if (typeof error === 'string') return answerInText(error, depth);
  // Gemini's streams and structlog's tracebacks are lists.
  if (Array.isArray(error)) return inError(error[0], depth + 1);
  if (!isRecord(error)) return undefined;
  // A validator's list of complaints has their places beside their words.
  if (Array.isArray(error.detail)) return mostTelling([{ message: JSON.stringify(error.detail) }], statusOf(error));
  const inner = [...ERROR_KEYS, ...REPLY_KEYS, ...CAUSE_KEYS, ...WORD_KEYS].map((key) => error[key]);
  // OpenRouter keeps the provider's own body in `metadata.raw`.
  if (isRecord(error.metadata)) inner.push(error.metadata.raw);
  const accounts = [
    ...inner.map((value) => inError(value, depth + 1)),
    ...bodiesOf(error).map((body) => inBody(body, depth + 1)),
  ];
  const traces = accounts.some((account) => account?.message) ? [] : TRACE_KEYS.map((key) => error[key]);
  return mostTelling([...accounts, ...traces.map((trace) => inError(trace, depth + 1))], statusOf(error));
}

/** The AWS SDK keeps the status in `$metadata`. */
const statusOf = (error: Members) =>
  statusAt(error, CODE_KEYS) ?? (isRecord(error.$metadata) ? statusAt(error.$metadata, ['httpStatusCode']) : undefined);

/** HAR keeps the body in `content.text`. */
const bodiesOf = (reply: Members): unknown[] => [
  ...BODY_KEYS.map((key) => reply[key]),
  isRecord(reply.content) ? reply.content.text : undefined,
];

function hasFailed(reply: unknown): boolean {
  if (isRecord(reply) && statusAt(reply, STATUS_KEYS)) return true;
  const bodies = isRecord(reply) ? [reply, ...bodiesOf(reply)] : [reply];
  return bodies
    .map((body) => (typeof body === 'string' && body.includes('"error"') ? parsedJson(body) : body))
    .some((body) => isRecord(body) && Boolean(body.error));
}

/** pino and bunyan count their levels, and 40 is a warning. */
const isAlarming = (level: unknown) =>
  typeof level === 'number' ? level >= 40 : typeof level === 'string' && /^(?:warn|err|crit|fatal)/i.test(level);

/** The line's own message, if it is an error's: winston spreads an error over the record, and people log `str(e)`. */
function inLine(record: Members): (Answer | undefined)[] {
  const accounts = LINE_KEYS.map((key) => inError(typeof record[key] === 'string' ? record[key] : undefined, 0));
  return record.stack ? accounts : accounts.filter((account) => account?.status);
}

/** An error with neither words nor a status may still have a name, such as ECONNRESET. */
function nameOfError(record: Members): Answer | undefined {
  const errors = ERROR_KEYS.map((key) => record[key]).filter(isRecord);
  const message = errors.flatMap(({ code, type, name }) => [code, type, name]).find((name) => typeof name === 'string');
  return message ? { message } : undefined;
}

/** What `record` says that the provider answered, if it says that the request failed. */
export function answerIn(record: Members): Answer | undefined {
  const status = statusAt(record, STATUS_KEYS);
  const isAlarm = LEVEL_KEYS.some((key) => isAlarming(record[key]));
  const told = [
    ...ERROR_KEYS.map((key) => record[key]),
    ...REPLY_KEYS.map((key) => record[key]).filter((reply) => status || hasFailed(reply)),
    // Langfuse marks a failure by its level, and OpenTelemetry by a status with words.
    record.level === 'ERROR' && record.statusMessage,
    isRecord(record.status) && record.status,
    // LiteLLM's spend logs.
    isRecord(record.metadata) && record.metadata.error_information,
  ];
  const accounts = told.map((value) => inError(value, 0));
  const hasWords = accounts.some((account) => account?.message);
  if (!hasWords && (status || isAlarm)) accounts.push(...inLine(record));
  return mostTelling(accounts, status) ?? nameOfError(record);
}
