// What `convert` and `toolset` share. The core is always asked to go on past a tool that it cannot send, so that one
// error can name those together with the AI SDK's provider tools, which never reach it.

import type { Converted, Skipped } from '../generated/types.js';
import { optionsText } from './check.js';
import { engine } from './engine.js';
import type { PlainInput } from './plain/input.js';
import { isRecord } from './plain/members.js';
import type { ConvertOptions, OrOwnProvider } from './types.js';

/** What became of the tools. */
type Notes = Omit<Converted, 'tools'>;

/** The JSON of the options for the core. Wrong ones go as they are, to be refused. */
export function conversionOptionsText(options: OrOwnProvider<ConvertOptions>): string {
  const isWellFormed = isRecord(options) && typeof (options.lossy ?? false) === 'boolean';
  return optionsText(isWellFormed ? { ...options, lossy: true } : options);
}

/**
 * The core's notes, said of the caller's input.
 *
 * @throws Error with `skipped`, if a tool was left out and the caller has not allowed that.
 */
export function conversionNotes(
  notes: Notes,
  plain: PlainInput,
  options: OrOwnProvider<ConvertOptions> | undefined,
): Notes {
  const skipped = [...notes.skipped.map(plain.restore), ...plain.skipped];
  if (skipped.length > 0 && !options?.lossy) throw unsendable(skipped);
  return { changes: [...notes.changes.map(plain.restore), ...plain.changes], skipped };
}

function unsendable(skipped: Skipped[]): Error {
  const fields = skipped.flatMap(({ tool, pointer, reason }) => [tool, pointer, reason]);
  return Object.assign(new Error(engine.call('refusalOfSkipped', JSON.stringify(fields))), { skipped });
}
