import { eastAsianWidth } from 'get-east-asian-width';

/** Controls that JSON may hold as they are: C1, line separators and reordering marks, and the `[` of CI's `##[error]`. */
const UNSAFE_IN_JSON = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]|(?<=##)\[/g;

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNSAFE_IN_LINE = /[\0-\x08\n-\x1f]|^(\s*):(?=:)/g;

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** The same JSON value, in a spelling that can drive neither a terminal nor a CI runner. */
export const printableJson = (json: string): string => json.replace(UNSAFE_IN_JSON, escaped);

/** Users' text as part of one line. A leading `::` would be a command to GitHub's runner. */
export const printable = (text: string): string =>
  printableJson(text).replace(UNSAFE_IN_LINE, (match, space?: string) =>
    space === undefined ? escaped(match) : printable(space) + escaped(':'),
  );

/** How many columns of a terminal a printable text takes. */
export function widthOf(text: string): number {
  if (!/[^ -\u02ff]/.test(text)) return text.length;
  // Built here, because compiling a Unicode class costs start-up time.
  const invisible = /[\p{Mn}\p{Me}\p{Cf}]/gu;
  let width = 0;
  for (const character of text.replace(invisible, '')) width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

export const padded = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - widthOf(text)));

/** Rows of two cells, with the second cells in line. */
export function columns(rows: string[][]): string[] {
  const width = Math.max(...rows.map(([first = '']) => first.length));
  return rows.map(([first = '', second]) => `${first.padEnd(width)}  ${second}`);
}

/** Our own prose, as lines. */
export const wrap = (text: string, width = 100): string[] =>
  (text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, 'g')) ?? []).map((line) => line.trimEnd());

/** A number and its noun, as in "1,200 warnings". */
export const count = (n: number, noun: string, plural = `${noun}s`): string =>
  `${String(n).replace(/\B(?=(\d{3})+$)/g, ',')} ${n === 1 ? noun : plural}`;
