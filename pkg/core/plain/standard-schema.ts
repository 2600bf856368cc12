// Turns the schemas of Zod and its kin into the JSON Schema that they stand for. It imports none of them.

import type { JsonSchema } from '../types.js';
import { isObject, type Members } from './members.js';

/** What a library's parser has against a value. */
export interface Issue {
  message: string;
  path?: Iterable<PropertyKey | { key: PropertyKey }>;
}

/** What a library's parser makes of a value. */
export type Verdict = { value: unknown; issues?: undefined } | { issues: readonly Issue[] };

export interface Parser {
  (value: unknown): Verdict | Promise<Verdict>;
  /** The library's schemas that it runs, if they are known. */
  schemas?: unknown[];
}

const parsers = /* @__PURE__ */ new WeakMap<object, Parser>();

/** The parser of the library's schema that a JSON Schema was made from. */
export const parserOf = (json: unknown): Parser | undefined => (isObject(json) ? parsers.get(json) : undefined);

/** A copy of `json` that has this parser. The original may be the caller's own, and be used elsewhere without it. */
export function withParser(json: unknown, parser: Parser): unknown {
  if (!isObject(json) || Array.isArray(json)) return json;
  const copy = { ...json };
  parsers.set(copy, parser);
  return copy;
}

/** What the AI SDK's schemas answer. */
type SdkVerdict = { success: true; value: unknown } | { success: false; error: Error };

function fromSdk(verdict: SdkVerdict): Verdict {
  if (verdict.success) return { value: verdict.value };
  const { issues } = verdict.error as { issues?: Issue[] };
  return { issues: Array.isArray(issues) ? issues : [{ message: verdict.error.message }] };
}

/** The parser of a library's schema. */
export function parserIn(schema: unknown): Parser {
  if (!isWrapper(schema)) {
    const parser: Parser = (value) => (schema as { '~standard': Standard })['~standard'].validate(value);
    return Object.assign(parser, { schemas: [schema] });
  }
  const { validate } = schema as { validate?: (value: unknown) => SdkVerdict | Promise<SdkVerdict> };
  const parser: Parser = (value) => {
    const verdict = validate?.(value) ?? { success: true, value };
    return 'then' in verdict ? verdict.then(fromSdk) : fromSdk(verdict);
  };
  return validate ? parser : Object.assign(parser, { schemas: [] });
}

/** The part of https://standardschema.dev/json-schema that is used here. */
export interface Standard {
  vendor: string;
  validate: Parser;
  jsonSchema?: Record<'input' | 'output', (options: { target: string }) => JsonSchema>;
}

const WRAPPER_MARK = /* @__PURE__ */ Symbol.for('vercel.ai.schema');

/** What the AI SDK's `jsonSchema()` and `zodSchema()` return. */
export const isWrapper = (value: unknown): value is { jsonSchema: unknown } =>
  isObject(value) && value[WRAPPER_MARK] === true;

/** Whether it is a schema of Zod or its kin, and not JSON. */
export function isLibrarySchema(value: unknown): boolean {
  if (!isObject(value) && typeof value !== 'function') return false;
  const { '~standard': standard, safeParse } = value as Members;
  // Zod had no `~standard` before 3.24.
  if (!isObject(standard)) return typeof safeParse === 'function' || isWrapper(value);
  // What `z.toJSONSchema` returns is JSON already, though it hides a `~standard`.
  if (Object.getPrototypeOf(value) === Object.prototype && !Object.keys(value).includes('~standard')) return false;
  return standard.version === 1 && typeof standard.vendor === 'string';
}

export function unconvertible(tool: unknown, reason: string, cause?: unknown): TypeError {
  const subject = typeof tool === 'string' ? `the schema of ${JSON.stringify(tool)}` : 'the schema';
  return new TypeError(`${subject} cannot be turned into JSON Schema: ${reason}`, { cause });
}

export type Side = 'input' | 'output';

export function toJsonSchema(schema: unknown, tool: unknown, target: string, side: Side = 'input'): unknown {
  try {
    if (isWrapper(schema)) {
      const { jsonSchema } = schema;
      if (!isObject(jsonSchema) || typeof jsonSchema.then !== 'function') return jsonSchema;
      throw new Error('it is a promise. Await it, and pass the value to jsonSchema()');
    }
    const { vendor, jsonSchema } = (schema as { '~standard'?: Standard })['~standard'] ?? { vendor: 'zod' };
    if (jsonSchema) return jsonSchema[side]({ target });
    throw new Error(
      vendor === 'zod'
        ? "Zod 3, Zod before 4.2 and Zod Mini have no Standard JSON Schema. Upgrade, or wrap it in z.toJSONSchema() or the AI SDK's zodSchema()"
        : `this ${vendor} schema has no Standard JSON Schema. Pass it through that library's converter`,
    );
  } catch (cause) {
    throw unconvertible(tool, cause instanceof Error ? cause.message : String(cause), cause);
  }
}

/** A library's schemas inside a plain object would be written out as their internals, and be checked as that. */
export function refuseMixed(schema: unknown, tool: unknown): void {
  if (!isObject(schema)) return;
  const members = isObject(schema.properties) && !isLibrarySchema(schema.properties) ? schema.properties : schema;
  for (const key in members) {
    if (isLibrarySchema(members[key])) {
      const reason = `only its member ${JSON.stringify(key)} is a library's schema. Make the whole one, as with z.object()`;
      throw unconvertible(tool, reason);
    }
  }
}
