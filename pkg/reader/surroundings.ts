// What a record says about the request in it: where it went, and what the provider answered.
import { isRecord, type Members } from '../core/plain/members.js';

export interface Surroundings {
  url?: string;
  model?: string;
  answer?: string;
}

const URL_KEYS = ['url', 'uri', 'endpoint', 'url.full', 'http.url'];
const MODEL_KEYS = ['model', 'gen_ai.request.model', 'llm.model_name'];
const REPLY_KEYS = ['response', 'res', 'response_body', 'responseBody'];

/** The value of a JSON text, or `undefined` if it is not one. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch {
    return undefined;
  }
}

/** A URL without what may be secret in it. A path alone names no host, and gives `undefined`. */
export function endpointOf(url: string): string | undefined {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return undefined;
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

/** A span's attributes, whether they are OTLP's list or a plain object, each with its pointer from the span. */
export function attributesOf({ attributes }: Members): Map<string, { value: unknown; path: string[] }> {
  if (!Array.isArray(attributes)) {
    const members = Object.entries(isRecord(attributes) ? attributes : {});
    return new Map(members.map(([key, value]) => [key, { value, path: ['attributes', key] }]));
  }
  return new Map(
    attributes.map((attribute, index) => [
      attribute?.key,
      { value: attribute?.value?.stringValue, path: ['attributes', String(index), 'value', 'stringValue'] },
    ]),
  );
}

/** What `record` says, and for the rest what the records around it said. */
export function surroundingsOf(record: unknown, outer: Surroundings): Surroundings {
  if (!isRecord(record)) return outer;
  const attributes = attributesOf(record);
  const textAt = (keys: string[]) =>
    keys.map((key) => record[key] ?? attributes.get(key)?.value).find((value) => typeof value === 'string');
  return {
    url: endpointOf(textAt(URL_KEYS) ?? '') ?? outer.url,
    model: textAt(MODEL_KEYS) ?? outer.model,
    answer: refusalIn(record) ?? outer.answer,
  };
}

function refusalIn(record: Members): string | undefined {
  // Langfuse marks a failure by its level, and OpenTelemetry by its status.
  if (record.level === 'ERROR' && record.statusMessage) return wordsOf(record.statusMessage);
  if (isRecord(record.status)) return wordsOf(record.status.message ?? record.status.description);
  if (record.error) return wordsOf(record.error);
  const reply = REPLY_KEYS.map((key) => record[key]).find(Boolean);
  const body = bodyOf(reply);
  const status = [reply, record].filter(isRecord).map((part) => part.status ?? part.status_code ?? part.statusCode);
  const isRefusal = status.some((code) => Number(code) >= 400) || (isRecord(body) && Boolean(body.error));
  return isRefusal ? wordsOf(body) : undefined;
}

function bodyOf(reply: unknown): unknown {
  // HAR keeps the body in `content.text`.
  const body = isRecord(reply) ? (reply.body ?? (isRecord(reply.content) ? reply.content.text : reply)) : reply;
  return typeof body === 'string' ? (parsedJson(body) ?? body) : body;
}

/** The message of an error's body, unless a gateway has put the provider's own beside it. */
function wordsOf(error: unknown): string | undefined {
  if (!isRecord(error)) return typeof error === 'object' ? JSON.stringify(error) : error ? String(error) : undefined;
  if (error.error) return wordsOf(error.error);
  return typeof error.message === 'string' && !error.metadata ? error.message : JSON.stringify(error);
}
