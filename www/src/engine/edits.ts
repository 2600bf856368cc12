import { type FixOptions, fix, type JsonPatch } from 'toolvet';
import { indented, JsonSource } from 'toolvet/source';
import { Passage, type Selection } from './passage.js';

export const patch = async (selection: Selection, operations: JsonPatch): Promise<string> =>
  (await Passage.of(selection)).patched(operations);

export async function fixAll(selection: Selection, options: FixOptions) {
  const passage = await Passage.of(selection);
  const { patch, changes, report } = fix(passage.json, options);
  return { output: passage.patched(patch), changes, isOk: report.ok };
}

/** @throws Error unless the whole text is JSON, since white space has a meaning in other texts. */
export function format(text: string): string {
  try {
    JSON.parse(new JsonSource(text, { comments: true }).json);
  } catch {
    throw new Error('Only JSON can be formatted, so the text was left alone.');
  }
  return indented(text);
}

export const toJson = async (selection: Selection): Promise<string> =>
  `${indented((await Passage.of(selection)).bareJson)}\n`;
