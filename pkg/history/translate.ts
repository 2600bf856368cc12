import { optionsText } from '../core/check.js';
import { parseExactly } from '../core/integers.js';
import { plainInput } from '../core/plain/input.js';
import { toText } from '../core/serialize.js';
import type { ApiOf, OrOwnProvider, Target } from '../core/types.js';
import type { Api, Options, Translated } from '../generated/types.js';
import { translator } from './parts.js';

/** A target, where the request was going before, and whether a tool or something that was said may be left out. */
export type TranslateOptions = Target &
  Pick<Options, 'rules' | 'lossy'> & {
    /** As far as the request's own shape and model do not say. It is read with the target's `tables`. */
    from?: Pick<Target, 'api' | 'model' | 'url'> & { provider?: Target['provider'] | (string & {}) };
  };

interface Messages {
  model?: string;
  messages: unknown[];
  tools?: unknown[];
}

interface Items {
  model?: string;
  input?: unknown;
  tools?: unknown[];
}

interface Shapes {
  chat: Messages;
  responses: Items;
  messages: Messages & { system?: unknown };
  'generate-content': { model?: string; contents: unknown[]; systemInstruction?: unknown; tools?: unknown[] };
  interactions: Items;
  converse: { modelId?: string; messages?: unknown[]; system?: unknown[]; toolConfig?: unknown };
  ollama: Messages;
}

/** The main members of a request to an API. It can be asserted to be of the type that the provider's SDK has for it. */
export type RequestShape<Of extends Api> = Of extends keyof Shapes ? Shapes[Of] : never;

/**
 * Gives the request that says the same to another provider, or through another API.
 *
 * What only steers a provider is left out and listed in `losses`. Text comes back as text. The input is never mutated,
 * and is itself the result if its target takes it as it is.
 *
 * @param request A whole request body: a value, or its JSON text.
 * @throws TypeError unless the target is exactly one provider. Error if a part of the request is stored with its
 * provider, or, without `lossy`, if a tool or something that was said would be lost.
 */
export function translate<Request, const To extends OrOwnProvider<TranslateOptions>>(
  request: Request,
  options: To,
): Translated & { request: Request extends string ? string : RequestShape<ApiOf<To>> } {
  if (typeof options !== 'object' || options === null) {
    throw new TypeError("`translate` needs a target, as in translate(request, { provider: 'anthropic', model })");
  }
  const { from, ...target } = options;
  const { value, restore } = plainInput(request);
  const source = from === undefined ? undefined : optionsText(from);
  const { json, changes, losses, report } = translator.call('translate', toText(value), source, optionsText(target));
  let translated: unknown = json ?? value;
  if (json !== undefined && typeof request !== 'string') translated = parseExactly(json);
  return {
    request: translated as Request extends string ? string : RequestShape<ApiOf<To>>,
    changes,
    losses: losses.map(restore),
    report,
  };
}
