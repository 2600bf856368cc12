// Sorts a log's findings and answers into kinds, so that the command and the editor count them alike.
import type { Finding } from '../generated/types.js';
import type { Answer } from './types.js';

/** Ids, indexes and counts differ from record to record, although the fault is the same. */
const withoutNumbers = (text: string) => text.replace(/\w+/g, (word) => (/\d|_[a-zA-Z]{20}/.test(word) ? '_' : word));

/** A text that is equal for findings of one kind. */
export const kindOfFinding = ({ rule, severity, message, tool, providers }: Finding): string =>
  JSON.stringify([rule, severity, tool, providers, withoutNumbers(message.replace(/"(?:[^"\\]|\\.)*"?/g, '_'))]);

/** A text that is equal for answers of one kind. What they quote counts, as it may be the field, or all the words. */
export const kindOfAnswer = ({ status, message = '' }: Answer): string =>
  JSON.stringify([status, withoutNumbers(message)]);

/** Each with its statuses, and with its words for a record that has no status. */
const TROUBLES: [title: string, statuses: RegExp, words: RegExp][] = [
  ['rate limit or quota', /402|429/, /rate.?limit|too many requests|exceeded your current quota/i],
  ['server error', /^5/, /overloaded|internal server error|service unavailable|bad gateway/i],
  ['access denied', /401|403/, /(?:incorrect|invalid) (?:x-)?api.key/i],
  [
    'timeout or lost connection',
    /408|499/,
    /ECONN|ETIMEDOUT|ENOTFOUND|socket hang up|connection error|fetch failed|timed out|timeout of/i,
  ],
];

/** Names a failure that is no verdict on the request's body, such as "server error (503)". */
export function troubleOf({ status, message = '' }: Answer): string | undefined {
  const [title] =
    TROUBLES.find(([, statuses, words]) => (status ? statuses.test(String(status)) : words.test(message))) ?? [];
  return title && status ? `${title} (${status})` : title;
}
