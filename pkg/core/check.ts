import type { Finding, Report } from '../generated/types.js';
import type { Caller } from './engine.js';
import { stringify } from './integers.js';
import { type PlainInput, plainInput } from './plain/input.js';
import { toText } from './serialize.js';
import type { CheckOptions, OrOwnProvider } from './types.js';

/** The JSON of a caller's options. */
export function optionsText(options: object | undefined): string {
  if (options === undefined) return '{}';
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new TypeError("the options have to be an object, such as { provider: 'openai' }");
  }
  const { rules, overrides, tables }: CheckOptions = options;
  refuseCode(rules);
  for (const list of [overrides, tables]) if (Array.isArray(list)) for (const entry of list) refuseCode(entry?.rules);
  return stringify(options);
}

/** JSON has no functions, so the core would never hear of a rule that is given one. */
function refuseCode(rules: unknown): void {
  if (typeof rules === 'function') throw new TypeError('`rules` has to be an object with a level for each rule');
  if (!rules) return;
  for (const [name, level] of Object.entries(rules)) {
    if (typeof level === 'function' || typeof level === 'symbol') {
      throw new TypeError(
        `in \`rules\`, \`${name}\` is a ${typeof level}, but has to be "error", "warning", "advice" or "off"`,
      );
    }
  }
}

/** A library's schema is code, which no patch fits, so the findings of an input that has one carry no repair. */
export const restoreFindings = (findings: Finding[], { isOriginal, restore }: PlainInput): Finding[] =>
  isOriginal ? findings : findings.map(({ fix: _, ...finding }) => restore(finding));

/** `check`, with or without the validator. */
export function checkWith(
  caller: Caller,
  name: 'check' | 'checkValidating',
  input: unknown,
  options?: OrOwnProvider<CheckOptions>,
): Report {
  const plain = plainInput(input);
  const report = caller.call(name, toText(plain.value), optionsText(options));
  report.findings = restoreFindings(report.findings, plain);
  return report;
}
