// Takes header values and tokens out of a text before it is stored or shared. Everything else keeps its spelling.
import { visit } from 'jsonc-parser';
import { NAME_MAPS, TYPES } from '../schema.js';
import { isSecretName, withoutTokens, withoutUrlSecrets } from './tokens.js';

/** Keys whose every value is treated as a secret. */
const SECRET_MAP = /^(?:[\w-]*headers?|env|auth|authorization|credentials|cookies|secrets?|tokens?|api_?keys?)$/i;
const HEADER_NAME = /^(?:X-[A-Z]|Authorization$)/;
/** The start of a parameter's schema. */
const SCHEMA_START = new RegExp(`^\\{\\s*"type"\\s*:\\s*"(?:${TYPES.join('|')})"`);
const URL_FIELD = /(?:url|uri|endpoint)$/i;

export interface Scrubbed {
  text: string;
  /** How many values were blanked or shortened. */
  omitted: number;
  /** Those of them that are unlikely to turn up by chance. It is for the next `scrub`, and is never stored. */
  secrets: Set<unknown>;
}

/** An object or an array that is being read. */
interface Scope {
  /** In a schema, "token" is a parameter's name. In a secret, every value goes. */
  zone: 'data' | 'schema' | 'secret';
  /** The key that it is under. */
  parentKey: string;
  /** The key of the current member. An array has the key that it is under. */
  key: string;
}

const holdsSecret = (key: string) => SECRET_MAP.test(key) || isSecretName(key) || HEADER_NAME.test(key);

/**
 * The text without its secrets, or `undefined` if it is not JSON.
 *
 * @param known The secrets of its last version, which stay secrets while their keys are being retyped.
 */
export function scrub(text: string, known?: ReadonlySet<unknown>): Scrubbed | undefined {
  const [outer, secrets] = [[] as Scope[], new Set()];
  let scope: Scope = { zone: 'data', parentKey: '', key: '' };
  let [output, copied, omitted] = ['', 0, 0];
  const replace = (offset: number, length: number, old: unknown, value: unknown) => {
    if (value === old) return;
    output += text.slice(copied, offset) + JSON.stringify(value);
    copied = offset + length;
    omitted++;
    if (typeof old === 'string' && old.length >= 8 && /\d/.test(old)) secrets.add(old);
  };
  const enter = (offset: number) => {
    const { zone, parentKey, key } = scope;
    // Parameters are often listed without the `properties` that should be around them.
    const isSchema = () =>
      NAME_MAPS.has(parentKey) ||
      (/(?:parameters|schema)$/i.test(parentKey) && SCHEMA_START.test(text.slice(offset, offset + 200)));
    outer.push(scope);
    scope = {
      zone: zone !== 'data' ? zone : isSchema() ? 'schema' : SECRET_MAP.test(key) ? 'secret' : 'data',
      parentKey: key,
      key,
    };
  };
  const leave = () => {
    scope = outer.pop() ?? scope;
  };
  try {
    const visitor = {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key: string, offset: number, length: number) {
        scope.key = key;
        // A whole `Name: value` line may have been pasted as a header's name.
        replace(offset, length, key, withoutTokens(scope.zone === 'secret' ? key.replace(/([:=]).+/s, '$1') : key));
      },
      onLiteralValue: (value: unknown, offset: number, length: number) =>
        replace(offset, length, value, cleaned(value, scope, known?.has(value))),
      onError() {
        throw new SyntaxError('not JSON');
      },
    };
    visit(text, visitor, { disallowComments: true });
  } catch {
    // The text is broken, or too deep for the parser's stack.
    return undefined;
  }
  return { text: output + text.slice(copied), omitted, secrets };
}

function cleaned(value: unknown, { zone, key }: Scope, wasSecret = false): unknown {
  const isSecret = zone === 'secret' || (zone === 'data' ? holdsSecret(key) : HEADER_NAME.test(key));
  if (typeof value === 'number') return isSecret && !key.startsWith('max') ? 0 : value;
  if (typeof value !== 'string') return value;
  if (isSecret) return '';
  if (zone === 'schema') return withoutTokens(value);
  if (URL_FIELD.test(key) || (wasSecret && /^https?:\S+$/.test(value))) return withoutTokens(withoutUrlSecrets(value));
  // Arguments and results are often JSON inside a string.
  const nested = /^\s*[{[]/.test(value) ? scrub(value) : undefined;
  const clean = nested?.text ?? withoutTokens(value);
  return wasSecret && clean === value ? '' : clean;
}

/** Whether a text that is not JSON shows any sign of a secret. Where its values begin and end cannot be known. */
export function mayHoldSecrets(text: string): boolean {
  for (const [, key = '', schema] of text.matchAll(/(?<![\w-])([\w-]+)(?=["'\\:=][\s"'\\:=]*(\{\s*"type")?)/g)) {
    if (!schema && (holdsSecret(key) || URL_FIELD.test(key))) return true;
  }
  return withoutTokens(text) !== text;
}
