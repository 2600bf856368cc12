import { format as formatEdits } from 'jsonc-parser';
import { type FixOptions, fix, type JsonPatch } from 'toolvet';
import { JsonSource } from 'toolvet/source';

export const patch = (text: string, operations: JsonPatch): string => new JsonSource(text).apply(operations);

export function fixAll(text: string, options: FixOptions): { output: string; repairs: number; isOk: boolean } {
  const { output, changes, report } = fix(text, options);
  return { output, repairs: changes.length, isOk: report.ok };
}

/** Changes only white space, so that large numbers and repeated keys survive. */
export function format(text: string): string {
  // The library's own `applyEdits` copies the text once for each edit.
  let [output, copied] = ['', 0];
  for (const { offset, length, content } of formatEdits(text, undefined, { insertSpaces: true, tabSize: 2 })) {
    output += text.slice(copied, offset) + content;
    copied = offset + length;
  }
  return output + text.slice(copied);
}
