// Takes secrets out of a text before it is stored or shared. Everything else keeps its spelling.
import { findSecrets, type Secret } from 'toolvet';
import type { Span } from 'toolvet/source';
import { curlHeaders } from './curl-headers.js';

const MOST_REMEMBERED = 64;

export interface Redacted {
  text: string;
  /** Where the secrets were, in the original text. */
  removed: Span[];
}

/** What stands in for a secret, so that JSON stays JSON. */
function replacementOf(text: string, { start, end }: Span): string {
  const isNumber = /^-?\d[\d.eE+-]*$/.test(text.slice(start, end)) && text[start - 1] !== '"';
  return isNumber ? '0' : 'REDACTED';
}

/** In order, and with those that overlap made one. */
function merged(spans: Span[]): Span[] {
  const apart: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else apart.push({ start, end });
  }
  return apart;
}

function redact(text: string, secrets: Span[]): Redacted {
  let output = '';
  let copied = 0;
  for (const secret of secrets) {
    output += text.slice(copied, secret.start) + replacementOf(text, secret);
    copied = secret.end;
  }
  return { text: output + text.slice(copied), removed: secrets };
}

/** The secrets that are unlikely to turn up by chance. */
function distinctiveValues(text: string, secrets: Span[]): string[] {
  const values = new Set(secrets.map(({ start, end }) => text.slice(start, end)));
  return [...values].filter((value) => /^[^"\\]{8,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value));
}

const certain = (secrets: Secret[]) => secrets.filter(({ isCertain }) => isCertain);

/** The values to look for in the next version of a text. */
function remember(earlier: string[], text: string, secrets: Secret[]): string[] {
  const stillThere = earlier.filter((value) => text.includes(value));
  return [...new Set([...stillThere, ...distinctiveValues(text, secrets)])].slice(-MOST_REMEMBERED);
}

/** Redacts each version of one text. A secret stays one while the key that showed it to be one is being retyped. */
export class Redactor {
  #credentials: string[] = [];
  #secrets: string[] = [];

  /** The values that were credentials in an earlier version. */
  get credentials(): string[] {
    return this.#credentials;
  }

  /**
   * A draft is the user's own work, so it loses only what is surely a credential.
   *
   * @param secrets Those of the text, if the worker has already found them.
   */
  forDraft(text: string, secrets = findSecrets(text, this.#credentials)): Redacted {
    const earlier = this.#credentials;
    this.#credentials = remember(earlier, text, certain(secrets));
    this.#secrets = remember(this.#secrets, text, secrets);
    // A new key may be repeated with no sign of it, and once its header is redacted nothing would show what it is.
    const hasNew = this.#credentials.some((value) => !earlier.includes(value));
    return redact(text, certain(hasNew ? findSecrets(text, [...earlier, ...this.#credentials]) : secrets));
  }

  /**
   * A link goes to other people, so it loses what is likely to be a secret too.
   *
   * @param whole The text that this one is taken from. A key in a header there may be repeated here with no sign of it.
   */
  forLink(text: string, whole: string): Redacted {
    const around = distinctiveValues(whole, findSecrets(whole));
    const known = [...around.filter((value) => text.includes(value)), ...this.#credentials, ...this.#secrets];
    const secrets = findSecrets(text, known);
    return redact(text, merged([...secrets, ...curlHeaders(text)]));
  }
}
