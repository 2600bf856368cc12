import { Binaries } from './core/binary.js';
import { checkWith, optionsText, restoreFindings } from './core/check.js';
import { conversionNotes, conversionOptionsText } from './core/conversion.js';
import { engine } from './core/engine.js';
import { errorText } from './core/error-text.js';
import { converter, explainer } from './core/parts.js';
import { plainInput, plainTools } from './core/plain/input.js';
import { toText } from './core/serialize.js';
import type {
  ApiOf,
  CheckOptions,
  ConvertOptions,
  FixOptions,
  OrOwnProvider,
  Target,
  ToolShapes,
} from './core/types.js';
import type { ProviderInfo, Table } from './generated/tables.js';
import type { Call, Converted, Explanation, Fixed, Measure, Outline, Report, Route } from './generated/types.js';
import { JsonSource } from './source/json.js';
import { patchValue } from './source/value.js';

export { init } from './core/init.js';
export { type Plain, plainTools } from './core/plain/input.js';
export { findSecrets, hideSecrets, type Secret } from './core/secrets.js';
export type * from './core/types.js';
export { apis, keywords, providers, rules } from './generated/catalog.js';
export type * from './generated/tables.js';
export type * from './generated/types.js';

/**
 * Says what the target would refuse, where, and why.
 *
 * @param input A request body, a tool, a tool list, a JSON Schema or a message list: a value, or its JSON text. Schemas
 * may be Zod's, and tools the AI SDK's: see `plainTools`.
 * @throws TypeError for an unknown provider, rule or option, or a schema that has no JSON form. A fault in the input is
 * a finding.
 */
export const check = (input: unknown, options?: OrOwnProvider<CheckOptions>): Report =>
  checkWith(engine, 'check', input, options);

/**
 * Makes every safe repair, and with `unsafe` the others too.
 *
 * Text comes back as text, in its own layout. A value comes back as a value that shares its unchanged parts with the
 * input, which is never mutated. An input with a library's schema, such as Zod's, comes back as it is.
 */
export function fix<Input>(
  input: Input,
  options?: OrOwnProvider<FixOptions>,
): Fixed & { output: Input extends string ? string : Input } {
  type Output = Input extends string ? string : Input;
  if (typeof input === 'string') {
    const { output, ...fixed } = engine.call('fixText', input, optionsText(options));
    const patched = output ?? (fixed.patch.length > 0 ? new JsonSource(input).apply(fixed.patch) : input);
    return { output: patched as Output, ...fixed };
  }
  const binaries = new Binaries();
  const fixed: Fixed = plainInput(input).isOriginal
    ? engine.call('fix', toText(input, binaries), optionsText(options))
    : { patch: [], changes: [], report: check(input, options) };
  const output = fixed.patch.length > 0 ? patchValue(input, binaries.restore(fixed.patch)) : input;
  return { output: output as Output, ...fixed };
}

/**
 * Gives the target's tool list for tools in any shape. To read the calls that come back, use `toolset` from
 * `toolvet/calls`, which does this and undoes it.
 *
 * @throws TypeError unless the target is exactly one provider. Error if the input holds no tools, or, without `lossy`,
 * a tool that cannot be sent.
 */
export function convert<const To extends OrOwnProvider<ConvertOptions>>(
  tools: unknown,
  target: To,
): Omit<Converted, 'tools'> & {
  tools: ToolShapes[ApiOf<To>][];
  /** The tools as JSON text, which keeps every digit of an integer that a number would round. */
  json: string;
} {
  const plain = plainInput(tools);
  const { json, ...notes } = converter.call('convert', toText(plain.value), conversionOptionsText(target));
  return { tools: JSON.parse(json), ...conversionNotes(notes, plain, target), json };
}

/** Says how much of each of the target's limits the input uses, at the place that comes nearest to it. */
export function measure(input: unknown, target?: OrOwnProvider<Target>): Measure[] {
  const { value, restore } = plainInput(input);
  return engine.call('measure', toText(value), optionsText(target)).map(restore);
}

/** Says where an input's tools and turns are, whatever its shape, with each call joined to its result. */
export function outline(input: unknown, target?: OrOwnProvider<Target>): Outline {
  const { value, restore } = plainInput(input);
  const { tools, turns } = engine.call('outline', toText(value), optionsText(target));
  for (const tool of tools) {
    for (const key of ['pointer', 'definition', 'namePointer', 'descriptionPointer', 'schemaPointer'] as const) {
      const pointer = tool[key];
      if (pointer !== undefined) tool[key] = restore({ pointer }).pointer;
    }
  }
  return { tools, turns };
}

/**
 * Names the rules behind a provider's error message, the likeliest first. Given the request too, finds the places.
 *
 * @param error The message, an `Error` that has it, or the response's body.
 */
export function explain(error: unknown, request?: unknown, target?: OrOwnProvider<Target>): Explanation[] {
  const plain = plainInput(request);
  const requestText = request === undefined ? undefined : toText(plain.value);
  return explainer
    .call('explain', errorText(error), requestText, optionsText(target))
    .map((explanation) => ({ ...explanation, findings: restoreFindings(explanation.findings, plain) }));
}

/**
 * The calls of a conversation that have no result yet.
 *
 * @param input A request or a message list. For a ReyGrid request, pass the listed messages as `conversation`.
 */
export const openCalls = (
  input: unknown,
  options?: OrOwnProvider<Target & Pick<CheckOptions, 'conversation'>>,
): Call[] => engine.call('openCalls', toText(plainTools(input)), optionsText(options));

/**
 * The provider, the API and the model that a URL names. Nothing is sent to it.
 *
 * @param options A `provider` stands in for the one that has the host.
 * @throws TypeError if the text is not a whole URL.
 */
export const route = (
  url: string | { href: string },
  options?: OrOwnProvider<Pick<Target, 'provider' | 'tables'>>,
): Route => engine.call('route', typeof url === 'string' ? url : String(url?.href), optionsText(options));

/**
 * The providers that tables of your own add or change, with all that they inherit.
 *
 * @throws TypeError for a table that is not valid, with the place and the values that are allowed there.
 */
export const describeTables = (tables: readonly Table[]): ProviderInfo[] =>
  engine.call('describeTables', optionsText({ tables }));
