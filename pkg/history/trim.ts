import { Binaries } from '../core/binary.js';
import { optionsText } from '../core/check.js';
import { plainInput } from '../core/plain/input.js';
import { toText } from '../core/serialize.js';
import type { OrOwnProvider, Target } from '../core/types.js';
import type { Budget, Options, TokenEstimate, Trimmed } from '../generated/types.js';
import { JsonSource } from '../source/json.js';
import { patchValue } from '../source/value.js';
import { trimmer } from './parts.js';

/** A real tokenizer: the number of tokens in a text. */
export type Count = (text: string) => number;

/** A target, and the tokenizer to use in place of the estimate for texts. */
export type EstimateOptions = Target & { count?: Count };

/** A target, a budget, and what has to stay. */
export type TrimOptions = EstimateOptions & Budget & Pick<Options, 'rules'>;

/** The core counts in 32 bits. */
const MOST_TOKENS = 1e9;

/** Runs `use` with a `count` that never throws into the module, and then throws what the caller's one did. */
function withCount<Result>(count: Count | undefined, use: (count?: Count) => Result): Result {
  if (count === undefined) return use();
  if (typeof count !== 'function') throw new TypeError('`count` has to be a function from a text to its tokens');
  const failures: unknown[] = [];
  const guarded: Count = (text) => {
    if (failures.length > 0) return 0;
    try {
      const tokens: unknown = count(text);
      if (typeof tokens === 'number' && tokens >= 0) return Math.min(Math.ceil(tokens), MOST_TOKENS);
      const found = typeof tokens === 'number' ? tokens : `a value of the type ${typeof tokens}`;
      throw new TypeError(`\`count\` has to return a number of tokens, but returned ${found}`);
    } catch (error) {
      failures.push(error);
      return 0;
    }
  };
  let result: Result;
  try {
    result = use(guarded);
  } catch (error) {
    throw failures.length > 0 ? failures[0] : error;
  }
  if (failures.length > 0) throw failures[0];
  return result;
}

/**
 * The same estimate as `estimateTokens`, divided among the system text, the tools and each turn.
 *
 * @throws TypeError for wrong options. Error for an input that cannot be read.
 */
export function estimateParts(request: unknown, options: OrOwnProvider<EstimateOptions> = {}): TokenEstimate {
  const { count, ...target } = options;
  const text = toText(plainInput(request).value);
  return withCount(count, (guarded) => trimmer.call('estimateTokens', text, optionsText(target), guarded));
}

/**
 * Estimates the input tokens that the target will count: text, tools, media and the provider's own overheads.
 *
 * @param request A request body, a message list or a tool list: a value, or its JSON text.
 * @throws TypeError for wrong options. Error for an input that cannot be read.
 */
export const estimateTokens = (request: unknown, options?: OrOwnProvider<EstimateOptions>): number =>
  estimateParts(request, options).total;

/**
 * Brings a request or a message list under `maxTokens`. It first shortens old results, and then removes old exchanges.
 *
 * Text comes back as text, in its own layout. A value comes back as a value that shares its unchanged parts with the
 * input, which is never mutated. Pass the whole conversation each time: the cut moves seldom, so prompt caches hold.
 *
 * @throws RangeError with the `code` `ERR_TOOLVET_TOO_LONG` if what has to stay does not fit. Its `needed` is the
 * `maxTokens` that would do. TypeError for wrong options.
 */
export function trim<Request>(
  request: Request,
  options: OrOwnProvider<TrimOptions>,
): Trimmed & { request: Request extends string ? string : Request } {
  if (typeof options?.maxTokens !== 'number' || !(options.maxTokens >= 0)) {
    throw new TypeError('`maxTokens` has to be a number of tokens, as in trim(request, { maxTokens: 100_000 })');
  }
  const { count, maxTokens, margin, reserved, keep, ...target } = options;
  const budget = optionsText({ maxTokens: Math.min(Math.floor(maxTokens), MOST_TOKENS), margin, reserved, keep });
  const plain = plainInput(request).value;
  const binaries = new Binaries();
  const text = toText(plain, binaries);
  const { json, ...trimmed } = withCount(count, (guarded) =>
    trimmer.call('trim', text, optionsText(target), budget, typeof request === 'string', guarded),
  );
  // A repair may reach into a library's schema, such as Zod's, which only fits its JSON.
  const value = trimmed.repairs.length > 0 ? plain : request;
  const patch = () =>
    typeof request === 'string'
      ? (json ?? new JsonSource(request).apply(trimmed.patch))
      : patchValue(value, binaries.restore(trimmed.patch));
  return {
    request: (trimmed.patch.length > 0 ? patch() : request) as Request extends string ? string : Request,
    ...trimmed,
  };
}
