import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { credentialsOf } from '../../core/hiding.js';
import { findSecrets, hideSecrets } from '../../core/secrets.js';
import { indented } from '../../source/indent.js';
import type { Document, Passage } from '../input/input.js';
import { type Output, stderr, stdout } from '../terminal/output.js';
import { printable } from '../terminal/text.js';

/** The search for the shortest diff is quadratic in its length. Past this, the whole text is shown as replaced. */
const MOST_EDITS = 2000;

/** In a longer line, the change is hard to find. */
const LONGEST_LINE = 160;

/** How much of a shortened line comes before its change. */
const LEAD = 40;

const NO_NEWLINE = '\\ No newline at end of file';

type Hide = (text: string) => string;

const linesOf = (text: string) => text.replace(/\n$/, '').split('\n');

function replacement(before: string, after: string): StructuredPatchHunk {
  const side = (sign: string, text: string) => [
    ...linesOf(text).map((line) => sign + line),
    ...(text.endsWith('\n') ? [] : [NO_NEWLINE]),
  ];
  const oldLines = linesOf(before).length;
  const newLines = linesOf(after).length;
  return { oldStart: 1, oldLines, newStart: 1, newLines, lines: [...side('-', before), ...side('+', after)] };
}

/** The texts are compared as they are, and hidden afterwards, as a change may be inside a secret. */
function hunksOf(before: string, after: string, hide: Hide): StructuredPatchHunk[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_EDITS });
  const [old, changed] = [linesOf(hide(before)), linesOf(hide(after))];
  return (patch?.hunks ?? [replacement(before, after)]).map((hunk) => {
    let oldIndex = hunk.oldStart - 1;
    let newIndex = hunk.newStart - 1;
    const lines = hunk.lines.map(([sign]) => {
      if (sign === '\\') return NO_NEWLINE;
      if (sign === ' ') newIndex++;
      return sign + ((sign === '+' ? changed[newIndex++] : old[oldIndex++]) ?? '');
    });
    return { ...hunk, lines };
  });
}

/** The lines of a hunk, with each long one cut down to where it first differs from its counterpart. */
function shortened(lines: string[]): string[] {
  const signed = (sign: string) => lines.filter((line) => line.startsWith(sign));
  const counterparts: Record<string, Iterator<string>> = { '-': signed('+').values(), '+': signed('-').values() };
  return lines.map((line) => {
    const sign = line.charAt(0);
    const other: string = counterparts[sign]?.next().value ?? '';
    if (line.length <= LONGEST_LINE) return line;
    let same = 1;
    while (same < line.length && line[same] === other[same]) same++;
    const start = same > LONGEST_LINE - LEAD ? same - LEAD : 1;
    const end = start + LONGEST_LINE;
    return `${sign}${start > 1 ? '…' : ''}${line.slice(start, end).toWellFormed()}${end < line.length ? '…' : ''}`;
  });
}

function printHunk(output: Output, title: string, lines: string[]): void {
  output.line(output.paint('margin', `@@ ${title} @@`));
  for (const line of lines) {
    const ending = line.endsWith('\r') ? '\r' : '';
    const text = printable(line.slice(0, line.length - ending.length));
    output.line((/^[+-]/.test(text) ? output.paint(text.startsWith('+') ? 'good' : 'bad', text) : text) + ending);
  }
}

const isHardToRead = ({ lines }: StructuredPatchHunk) =>
  lines.some((line) => line.length > LONGEST_LINE && !line.startsWith(' '));

/** Prints the unified diff of one file, a passage at a time, with secrets hidden. */
export class Diff {
  readonly #name: string;
  #hasHeader = false;
  /** How many lines the earlier passages have gained. */
  #growth = 0;

  constructor(name: string) {
    this.#name = printable(name);
  }

  /** @param repaired The documents of `after`. */
  add({ text: before, firstLine, documents }: Passage, after: string, repaired: Document[]): void {
    if (!this.#hasHeader) stdout.line(stdout.paint('strong', `--- ${this.#name}\n+++ ${this.#name}`));
    this.#hasHeader = true;
    const credentials = credentialsOf(before, findSecrets(before));
    const hide: Hide = (text) => hideSecrets(text, credentials);
    const hunks = hunksOf(before, after, hide);
    const changed = documents.flatMap((document, i) => {
      const { json } = repaired[i]?.source ?? document.source;
      return json === document.source.json ? [] : [{ document, json }];
    });
    const isOnOneLine = changed.length > 0 && changed.every(({ document }) => !/\n./.test(document.source.text.trim()));
    const indents = isOnOneLine && hunks.some(isHardToRead);
    // What goes to a file or a program has to apply as a patch, so then the indented view goes beside it.
    if (!indents || !stdout.isTerminal) this.#printPatch(hunks, firstLine);
    this.#growth += linesOf(after).length - linesOf(before).length;
    for (const { document, json } of indents ? changed : []) this.#printIndented(document, json, hide);
  }

  #printPatch(hunks: StructuredPatchHunk[], firstLine: number): void {
    for (const { oldStart, oldLines, newStart, newLines, lines } of hunks) {
      const from = oldStart + firstLine - 1;
      const to = newStart + firstLine - 1 + this.#growth;
      printHunk(stdout, `-${from},${oldLines} +${to},${newLines}`, lines);
    }
  }

  #printIndented({ source, firstLine }: Document, after: string, hide: Hide): void {
    const laidOut = (json: string) => `${indented(json.trim())}\n`;
    for (const { lines } of hunksOf(laidOut(source.json), laidOut(after), hide))
      printHunk(stdout.isTerminal ? stdout : stderr, `${this.#name}:${firstLine}, indented`, shortened(lines));
  }
}
