import { format } from 'jsonc-parser';

/** JSON over several lines. Only white space changes, so large numbers and repeated keys survive. */
export function indented(json: string): string {
  // The library's own `applyEdits` copies the text once for each edit.
  let [text, copied] = ['', 0];
  for (const { offset, length, content } of format(json, undefined, { insertSpaces: true, tabSize: 2, eol: '\n' })) {
    text += json.slice(copied, offset) + content;
    copied = offset + length;
  }
  return text + json.slice(copied);
}
