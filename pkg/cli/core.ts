// The command calls the exports itself: it has text already, and loads the validator only if the text needs it.
import { engine as validating } from '../calls/engine.js';
import { engine as checker } from '../core/engine.js';
import { converter, explainer } from '../core/parts.js';
import type { ConvertOptions, FixOptions, Target } from '../core/types.js';
import type { ProviderInfo, Table } from '../generated/tables.js';
import type { Budget, Explanation, Fixed, Outline, Report, Route, Translated, Trimmed } from '../generated/types.js';
import { translator, trimmer } from '../history/parts.js';
import type { Conversion } from '../wasm/checker.js';

/** The validator is larger than the checker, so it is loaded only when a report asks for it, and then kept. */
let isValidating = false;

function validated<Result>(run: () => Result, reportOf: (result: Result) => Report): Result {
  const result = run();
  if (!reportOf(result).unchecked.some(({ needsValidator }) => needsValidator)) return result;
  isValidating = true;
  return run();
}

export function check(json: string, options: FixOptions): Report {
  const given = [json, JSON.stringify(options)] as const;
  const run = () => (isValidating ? validating.call('checkValidating', ...given) : checker.call('check', ...given));
  return validated(run, (report) => report);
}

export function fix(json: string, options: FixOptions): Fixed {
  const given = [json, JSON.stringify(options)] as const;
  const run = () => (isValidating ? validating.call('fixValidating', ...given) : checker.call('fix', ...given));
  return validated(run, ({ report }) => report);
}

export const outline = (json: string, target: Target): Outline => checker.call('outline', json, JSON.stringify(target));

/** @param json The request, or `''`. */
export const explain = (message: string, json: string, target: Target): Explanation[] =>
  explainer.call('explain', message, json, JSON.stringify(target));

export const route = (url: string): Route => checker.call('route', url, '{}');

export const describeTables = (tables: Table[]): ProviderInfo[] =>
  checker.call('describeTables', JSON.stringify({ tables }));

export const ownRows = (tables: Table[]) => explainer.call('ownRows', JSON.stringify({ tables }));

export const convert = (json: string, target: ConvertOptions): Conversion =>
  converter.call('convert', json, JSON.stringify(target));

/** @param from Where the request was going, as far as its own shape and model do not say. */
export function translate(
  json: string,
  from: { provider?: string; api?: string; model?: string },
  target: ConvertOptions,
): Translated & { json: string } {
  const translated = translator.call('translate', json, JSON.stringify(from), JSON.stringify(target));
  return { ...translated, json: translated.json ?? json };
}

export const trim = (json: string, target: ConvertOptions, budget: Budget): Trimmed =>
  trimmer.call('trim', json, JSON.stringify(target), JSON.stringify(budget), false, undefined);
