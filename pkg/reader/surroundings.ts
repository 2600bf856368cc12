// What a record says about the request in it: where it went, and what the provider answered.
import { isRecord, type Members } from '../core/plain/members.js';
import { answerIn, mostTelling } from './answer.js';
import { URL_KEYS } from './outcome-keys.js';
import type { Answer } from './types.js';

export interface Surroundings {
  url?: string;
  model?: string;
  answer?: Answer;
}

const MODEL_KEYS = ['model', 'gen_ai.request.model', 'llm.model_name'];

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
    answer: mostTelling([answerIn(record), outer.answer]),
  };
}
