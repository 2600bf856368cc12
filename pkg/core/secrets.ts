import { engine } from './engine.js';
import { starred } from './hiding.js';

/** A secret in a text. It never includes the quotes around it, or a part of an escape. */
export interface Secret {
  /** In UTF-16 code units, as `slice` counts. */
  start: number;
  end: number;
  /** Whether it is surely a credential. If not, it only stands where secrets often do, as in an unknown header. */
  isCertain: boolean;
}

/** A shorter value turns up by chance. */
const SHORTEST_KNOWN = 6;
/** These bound the pattern that finds known values. */
const LONGEST_KNOWN = 4096;
const MOST_KNOWN = 256;

function occurrences(text: string, known: readonly string[]): Secret[] {
  const usable = known.filter(({ length }) => length >= SHORTEST_KNOWN && length <= LONGEST_KNOWN);
  const longestFirst = [...new Set(usable)].slice(0, MOST_KNOWN).sort((a, b) => b.length - a.length);
  if (longestFirst.length === 0) return [];
  const pattern = new RegExp(longestFirst.map((value) => value.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|'), 'g');
  return Array.from(text.matchAll(pattern), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    isCertain: true,
  }));
}

/**
 * Finds the keys, passwords and other secrets in any text: JSON, whole or not, YAML, prose, a log or a command line.
 * They come in order, and never overlap.
 *
 * @param known Up to 256 values of six characters or more that are secret wherever they stand.
 */
export function findSecrets(text: string, known: readonly string[] = []): Secret[] {
  if (typeof text !== 'string') throw new TypeError('secrets are found in text, so pass a string');
  const found = [...engine.call('findSecrets', text.toWellFormed()), ...occurrences(text, known)];
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (last && secret.start < last.end) {
      last.end = Math.max(last.end, secret.end);
      last.isCertain ||= secret.isCertain;
    } else secrets.push(secret);
  }
  return secrets;
}

/** The text with stars in place of what `findSecrets` finds. Every offset and every line stays where it is. */
export const hideSecrets = (text: string, known?: readonly string[]): string => starred(text, findSecrets(text, known));
