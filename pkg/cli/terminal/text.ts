import { eastAsianWidth } from 'get-east-asian-width';

export { printable, printableJson } from '../../core/printable.js';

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

/** A number with commas between its thousands. */
export const grouped = (n: number): string => String(n).replace(/\B(?=(\d{3})+$)/g, ',');

/** A number and its noun, as in "1,200 warnings". */
export const count = (n: number, noun: string, plural = `${noun}s`): string =>
  `${grouped(n)} ${n === 1 ? noun : plural}`;
