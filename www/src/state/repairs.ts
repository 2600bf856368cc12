// Edits that the worker makes. Each is one step of the editor's undo history.
import type { Change, JsonPatch } from 'toolvet';
import { setText, undoEdit } from '../editor/source.js';
import { engine } from '../engine/client.js';
import type { Issue } from '../engine/issues.js';
import type { Selection } from '../engine/passage.js';
import { borrowing, type Settings } from '../settings.js';
import { count, messageOf } from '../words.js';
import { checked, settings, text } from './document.js';
import { notify } from './layout.js';
import { placeName } from './tools.js';

const STALE = 'The text has changed since it was checked, so it was left alone. Try again.';

const MOST_NAMED_REPAIRS = 3;

interface Edited {
  output: string;
  /** What to tell the user. */
  done: string;
  /** The settings that go with the output, if they change. */
  settings?: Settings;
}

/** Applies an edit of `before`, unless the user has typed on since. */
async function rewrite(before: string | undefined, edit: (text: string) => Promise<Edited>) {
  try {
    if (before === undefined) return notify(STALE);
    const { output, done, settings: changed } = await edit(before);
    if (before !== text.value) return notify(STALE);
    if (output === before) return notify('There was nothing to change.');
    setText(output, { settings: changed });
    notify(done, { action: { label: 'Undo', run: undoEdit } });
  } catch (error) {
    notify(messageOf(error), { isProblem: true });
  }
}

/** Repairs the request that was checked, if its text can take a repair. */
async function repair(edit: (selection: Selection) => Promise<Edited>): Promise<void> {
  const { text, origin } = checked.value ?? {};
  if (origin && !origin.canRewrite) {
    const action = { label: 'Convert to JSON', run: convertToJson };
    return notify('A repair cannot be written into this form of text.', { action });
  }
  await rewrite(text, (text) => edit({ text, index: origin?.index ?? 0 }));
}

function whatWasDone(changes: Pick<Change, 'message' | 'pointer' | 'tool'>[]): string {
  const named = changes.slice(0, MOST_NAMED_REPAIRS).map((change) => {
    const place = placeName(change);
    return change.message.replaceAll('`', '') + (place && ` (${place})`);
  });
  if (changes.length > named.length) named.push(`and ${count(changes.length - named.length, 'more', 'more')}`);
  return `Made ${count(changes.length, 'repair')}: ${named.join('; ')}.`;
}

/** Applies a patch that was worked out for the request that is checked. */
export const applyPatch = (patch: JsonPatch, done: string): Promise<void> =>
  repair(async (selection) => ({ output: await engine.patch(selection, patch), done }));

export async function fixOne(issue: Issue): Promise<void> {
  if (!issue.fix) return;
  if (!checked.value?.issues.includes(issue)) return notify(STALE);
  await applyPatch(issue.fix.patch, whatWasDone([{ ...issue, message: issue.fix.title }]));
}

export const fixAll = ({ unsafe }: { unsafe: boolean }): Promise<void> =>
  repair(async (selection) => {
    const { output, changes, isOk } = await engine.fixAll(selection, { ...checked.value?.options, unsafe });
    return { output, done: whatWasDone(changes) + (isOk ? '' : ' Some errors remain.') };
  });

export const format = (): Promise<void> =>
  rewrite(text.value, async (text) => ({ output: await engine.format(text), done: 'Formatted.' }));

/** Leaves only the request that is checked. Where its surroundings said that it went becomes a setting. */
export async function convertToJson(): Promise<void> {
  if (!checked.value) return;
  const { index, count: requests, target } = checked.value.origin;
  const done = requests > 1 ? `Kept only request ${index + 1} of ${requests}, as JSON.` : 'Converted to JSON.';
  await rewrite(checked.value.text, async (text) => ({
    output: await engine.toJson({ text, index }),
    done,
    settings: borrowing(target, settings.value),
  }));
}
