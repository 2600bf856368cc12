// Lines of a document, with places underlined.
import type { Span } from '../../source/span.js';
import type { Output, Style } from '../terminal/output.js';
import { printable, widthOf } from '../terminal/text.js';
import type { Checked } from './checked.js';

/** A place to underline. The first is the fault, and the others are related to it. */
export interface Mark {
  span: Span;
  label?: string;
}

/** How much of a longer line is shown, and how much of that comes before the place. */
const WINDOW = 110;
const LEAD = 36;

const LINES_AFTER = 2;

const visible = (text: string) => printable(text.toWellFormed().replaceAll('\t', '  '));

/** The rows of a frame, and the width of its margin. */
export function frame(
  output: Output,
  checked: Checked,
  marks: Mark[],
  style: Style,
): { rows: string[]; margin: number } {
  const { lines, shown, document } = checked;
  const marked = new Map<number, Mark[]>();
  const lineOf = ({ span }: Mark) => lines.position(span.start).line;
  const textOf = (line: number) => {
    const { start, end } = lines.span(line);
    return shown.slice(start, Math.min(end, start + 4 * WINDOW));
  };
  for (const mark of marks) marked.set(lineOf(mark), [...(marked.get(lineOf(mark)) ?? []), mark]);
  for (const [line, [mark]] of [...marked]) {
    // A line that only opens a value says little without the next ones.
    const opens = /[{[:]\s*$/.test(textOf(line).slice(-20));
    const last = line + (opens ? LINES_AFTER : Number(mark === marks[0]));
    for (let near = Math.max(1, line - Number(mark === marks[0])); near <= last; near++) {
      if (!marked.has(near) && /\S/.test(textOf(near))) marked.set(near, []);
    }
  }

  const numbers = [...marked.keys()].sort((a, b) => a - b);
  const numberOf = (line: number) => (document.generated ? '' : String(line + document.firstLine - 1));
  const margin = Math.max(1, numberOf(numbers.at(-1) ?? 1).length);
  const row = (number: string, text: string) =>
    `${output.paint('margin', `${number.padStart(margin)} |`)} ${text}`.trimEnd();
  // Deep nesting would push the lines off the screen.
  const indent = Math.min(...numbers.map((line) => textOf(line).search(/\S|$/)));
  const outdent = indent > 8 ? indent - 2 : 0;

  const rows = [row('', '')];
  numbers.forEach((line, i) => {
    if (i > 0 && line > (numbers[i - 1] ?? 0) + 1) rows.push(output.paint('margin', `${' '.repeat(margin)} :`));
    const whole = lines.span(line);
    const start = whole.start + outdent;
    let previous: number | undefined;
    for (const mark of marked.get(line)?.length ? (marked.get(line) ?? []) : [undefined]) {
      const at = mark?.span.start ?? start;
      const from = whole.end - start <= WINDOW || at - start < WINDOW - LEAD ? start : at - LEAD;
      const to = Math.min(whole.end, from + WINDOW);
      const ellipsis = from > start ? '…' : '';
      if (from !== previous)
        rows.push(row(numberOf(line), ellipsis + visible(shown.slice(from, to)) + (to < whole.end ? '…' : '')));
      previous = from;
      if (!mark) continue;
      const offset = ellipsis.length + widthOf(visible(shown.slice(from, at)));
      const length = Math.max(1, widthOf(visible(shown.slice(at, Math.min(to, mark.span.end)))));
      const isFault = mark === marks[0];
      const underline = (isFault ? '^' : '-').repeat(length) + (mark.label ? ` ${printable(mark.label)}` : '');
      rows.push(row('', ' '.repeat(offset) + output.paint(isFault ? style : 'margin', underline)));
    }
  });
  return { rows: [...rows, row('', '')], margin };
}
