import type { Finding, Report } from '../generated/types.js';
import { type Engine, Operation } from './engine.js';
import { stringify, toText } from './serialize.js';
import { type PlainInput, plainInput } from './standard-schema.js';
import type { CheckOptions } from './types.js';

/** The JSON of a caller's options. */
export function optionsText(options: object | undefined): string {
  if (options === undefined) return '{}';
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new TypeError("the options have to be an object, such as { provider: 'openai' }");
  }
  return stringify(options);
}

/** A library's schema is code, which no patch fits, so the findings of an input that has one carry no repair. */
export const restoreFindings = (findings: Finding[], { isOriginal, restore }: PlainInput): Finding[] =>
  isOriginal ? findings : findings.map(({ fix: _, ...finding }) => restore(finding));

/** `check`, in either module. */
export function checkWith(engine: Engine, input: unknown, options?: CheckOptions): Report {
  const plain = plainInput(input);
  const report = engine.call<Report>(Operation.check, toText(plain.value), optionsText(options));
  return { ...report, findings: restoreFindings(report.findings, plain) };
}
