// Hides what may be secret in a text that is about to be shown. It reads the text and not its value, so that it also
// works on broken syntax, comments and repeated keys, in JSON and YAML alike. Every offset stays the same.
import { keywords } from '../../generated/catalog.js';

const QUOTED = String.raw`"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|'[^'\r\n]*'?`;
const SECRET_NAME =
  'headers|env|cookies?|credentials?|authorization|auth|token|secret|passw(?:or)?d|(?:api|access|private|secret)[_-]?key';
const ADDRESS_NAME = 'url|uri|endpoint';

/** The end of a key whose value is secret, up to that value. The quotes are escaped in a call's arguments. */
const SECRET_KEY = new RegExp(
  String.raw`(?:(${SECRET_NAME})|${ADDRESS_NAME})(?:\\?["']\s*[:=]|["'](?=\s*["{])(?<=["']\w{1,40}["'])|[ \t]*[:=])[ \t]*`,
  'gi',
);

const URL_PARTS = /(?<=[a-z]:\\?\/\\?\/)([^\s"'`/?#\\]*)((?:[^\s"`\\]+|\\[/u]){0,1000})/gi;

/** Where a URL is a schema's name for something, and so its path is no secret. */
const SCHEMA_ADDRESS = /\$(?:schema|id|ref)["']?\s*:\s*["']?\w+:\/\/$/;

const TOKENS = new RegExp(
  [
    String.raw`(?<=\b(?:Bearer|Basic) )(?=[a-z]{0,20}[^a-z\s"'.,])[\w.~+/=-]{6,}`,
    String.raw`(?<![\w-])(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xai-|gsk_|hf_|whsec_|AIza|AKIA|ASIA|eyJ)(?=[\w.-]{0,64}[\dA-Z])[\w.-]{12,}`,
  ].join('|'),
  'g',
);

const stars = (text: string) => '*'.repeat(text.length);

/** The text with `*` for each character of header values, credentials, known kinds of token, and all of a URL but its host. */
export function withoutSecrets(text: string): string {
  const aliases = new Set<string>();
  const hidden = hideAfter(text, SECRET_KEY, aliases);
  // In YAML, the secret behind an alias is written at its anchor, which may itself hold aliases.
  let followed = hidden;
  for (let [known, round] = [0, 0]; aliases.size > known && round < 8; round++) {
    known = aliases.size;
    followed = hideAfter(hidden, /&([\w-]+)[ \t]*/g, aliases, (name) => aliases.has(name));
  }
  return followed.replace(URL_PARTS, hideInUrl).replace(TOKENS, stars);
}

function hideInUrl(all: string, host: string, rest: string, offset: number, text: string): string {
  if (all.includes('@')) return stars(all);
  if (!SCHEMA_ADDRESS.test(text.slice(Math.max(0, offset - 40), offset)))
    return host + rest.replace(/(?<=^.).+/s, stars);
  return host + rest.replace(/(?<=\?).+/s, stars);
}

/** Hides the value after each match of `keys`. A match without a first group is the key of an address. */
function hideAfter(text: string, keys: RegExp, aliases: Set<string>, isWanted = (_name: string) => true): string {
  let [out, copied] = ['', 0];
  keys.lastIndex = 0;
  for (let key = keys.exec(text); key; key = keys.exec(text)) {
    const [, name] = key;
    if (!isWanted(name ?? '')) continue;
    const start = keys.lastIndex;
    const isHeaders = name?.toLowerCase() === 'headers';
    const end = valueEnd(text, key.index, start, isHeaders);
    const value = text.slice(start, end);
    for (const [, alias = ''] of value.matchAll(/(?<![\w*])\*([\w-]+)/g)) aliases.add(alias);
    out += text.slice(copied, start) + (name === undefined ? hideAddress(value) : hideValues(value, isHeaders));
    copied = keys.lastIndex = end;
  }
  return out + text.slice(copied);
}

function matchEnd(pattern: RegExp, text: string, from: number): number | undefined {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

const OPENING = /(?:&[\w-]+)?\s*[{[]/y;
const NOTHING = /(?:null|true|false)\b/y;
const REST_OF_LINE = /[^\r\n]*/y;
const INLINE_VALUE = new RegExp(String.raw`\s*(?:${QUOTED}|\\"[^"]*"|[^,}\]"\\\r\n]*)`, 'y');
const BRACKETS = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|'[^'"\r\n]*'|\\.|[{}[\]]/g;

function valueEnd(text: string, key: number, start: number, isHeaders: boolean): number {
  if (matchEnd(NOTHING, text, start)) return start;
  const opened = matchEnd(OPENING, text, start);
  if (opened) {
    let depth = 1;
    BRACKETS.lastIndex = opened;
    for (let token = BRACKETS.exec(text); token; token = BRACKETS.exec(text)) {
      depth += Number('{['.includes(token[0])) - Number('}]'.includes(token[0]));
      if (depth === 0) return BRACKETS.lastIndex;
    }
    return text.length;
  }
  // A key or an anchor that starts its line owns the rest of it, and the lines that are indented below.
  const before = (key > 300 ? '' : '\n') + text.slice(Math.max(0, key - 300), key);
  const indent = /\n([ \t-]*)["']?[\w-]*(?:: *)?$/.exec(before)?.[1];
  if (indent === undefined) return matchEnd(isHeaders ? REST_OF_LINE : INLINE_VALUE, text, start) ?? start;
  const below = new RegExp(String.raw`\r?\n(?:[ \t]{${indent.length}}(?:[ \t]|- )|[ \t]*(?=[#\r\n]))[^\r\n]*`, 'y');
  let end = matchEnd(REST_OF_LINE, text, start) ?? start;
  for (let next = matchEnd(below, text, end); next; next = matchEnd(below, text, end)) end = next;
  return end;
}

const WORDS = new RegExp(String.raw`(${QUOTED}|[^\s{}[\],"']+)(\s*:|)`, 'g');

/** What a schema says of a parameter named `token` or `headers` is no secret, but a sample value may be. */
const IS_SCHEMA = /(?<![\w-])(?:type|anyOf|oneOf|\$ref)["']?\s*:/;
/** A header may be named `type`, so there it takes more to be a schema. */
const IS_SURELY_SCHEMA = /(?<![\w-])(?:type["']?\s*:\s*["']?(?:object|array|string)\b|(?:anyOf|\$ref)["']?\s*:)/;
const isDescriptive = (key: string) => keywords.includes(key) && !/^(?:default|const|examples?)$/.test(key);

/** Keeps the punctuation, and the keys that look like names. */
function hideValues(text: string, isHeaders = false): string {
  const isSchema = (isHeaders ? IS_SURELY_SCHEMA : IS_SCHEMA).test(text);
  let shows = false;
  return text.replace(WORDS, (all, word: string, colon: string) => {
    const name = colon || word.endsWith(':') ? /^["']?([\w $<-]{1,40})["']?:?$/.exec(word)?.[1] : undefined;
    if (name !== undefined && !/ .*\d|\d.* /.test(name)) shows = isSchema && isDescriptive(name);
    else if (!shows && !/^(?:-|[|>#][+-]?|\/\/|[&*][\w-]{1,24})$/.test(word)) {
      return (
        word.replace(/^(\\?["']|)(.*?)(\\?["']|)$/s, (_, open, inner, close) => open + stars(inner) + close) + colon
      );
    }
    return all;
  });
}

/** Keeps the scheme and the host of a well-formed address. */
function hideAddress(text: string): string {
  const start = /^\s*\\?["']?[a-z]+:\/\/(?:[\w.-]+(?::\d+)?(?:\/|(?=[\s"'\\]|$))(?![^\r\n]*@))?/i.exec(text)?.[0];
  if (start === undefined) return hideValues(text);
  const rest = text.slice(start.length);
  const closing = /\\?["'],?\s{0,8}$/.exec(rest.slice(-12))?.[0] ?? '';
  return start + rest.slice(0, rest.length - closing.length).replace(/[^\r\n]+/g, stars) + closing;
}
