import { format } from 'jsonc-parser';

/** JSON over several lines. Unlike parsing it and writing it out, this keeps every digit of a large number. */
export function indented(json: string): string {
  let [text, copied] = ['', 0];
  for (const { offset, length, content } of format(json, undefined, { insertSpaces: true, tabSize: 2, eol: '\n' })) {
    text += json.slice(copied, offset) + content;
    copied = offset + length;
  }
  return text + json.slice(copied);
}
