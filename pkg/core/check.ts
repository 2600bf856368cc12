import type { Report } from '../generated/types.js';
import { type Engine, Operation } from './engine.js';
import { stringify, toText } from './serialize.js';
import type { CheckOptions } from './types.js';

/** The JSON of a caller's options. */
export function optionsText(options: object | undefined): string {
  if (options === undefined) return '{}';
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new TypeError("the options have to be an object, such as { provider: 'openai' }");
  }
  return stringify(options);
}

/** `check`, in either module. */
export const checkWith = (engine: Engine, input: unknown, options?: CheckOptions): Report =>
  engine.call(Operation.check, toText(input), optionsText(options));
