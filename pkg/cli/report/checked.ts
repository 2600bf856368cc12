import { hideSecrets } from '../../core/secrets.js';
import type { Finding, Report } from '../../generated/types.js';
import { Lines, type Span, spanOf } from '../../source/span.js';
import type { Options, Plan } from '../config/config.js';
import type { Document, Input } from '../input/input.js';

/** A range of a file. Lines and columns count from 1, columns in UTF-16 code units, and the end is exclusive. */
export interface Region {
  /** For a tool in code, which need not be in the input's own file. */
  file?: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export type Place = Pick<Finding, 'pointer' | 'position' | 'atKey' | 'tool'>;

/** All that a report can say of where a place is. */
export interface Location {
  address: string;
  file?: string;
  region?: Region;
  /** With any secret in it hidden. */
  pointer: string;
}

/** A document with its report, and the way from a pointer to a place in the file. */
export class Checked {
  readonly input: Input;
  readonly document: Document;
  readonly report: Report;
  readonly plan: Plan;
  #lines: Lines | undefined;
  #shown: string | undefined;

  constructor(input: Input, document: Document, report: Report, plan: Plan) {
    this.input = input;
    this.document = document;
    this.report = report;
    this.plan = plan;
  }

  get lines(): Lines {
    this.#lines ??= new Lines(this.document.source.text);
    return this.#lines;
  }

  /** The document's text, as it may be shown. */
  get shown(): string {
    this.#shown ??= hideSecrets(this.document.source.text);
    return this.#shown;
  }

  /** Whether the findings are about the document as a whole, which may then be any file at all. */
  get isUnread(): boolean {
    return this.report.kind === 'unknown' && this.report.findings[0]?.rule !== 'invalid-json';
  }

  /** The options that a tool, or what is outside the tools, was checked with. */
  optionsFor(tool: string | undefined): Options {
    const own = tool === undefined ? undefined : this.plan.forTool?.(tool);
    return typeof own === 'object' ? own : this.plan.options;
  }

  /** What to underline in the document's text. */
  span(place: Place): Span {
    if (this.isUnread) return { start: 0, end: 0 };
    return this.document.fault?.span ?? spanOf(this.document.source, place);
  }

  /** The place in a file. For a module or a server it is the tool's name, if that can be found. */
  region(place: Place): Region | undefined {
    const { generated, firstLine, firstColumn } = this.document;
    if (generated) {
      const { tool = '' } = place;
      const definition = generated.find?.(tool, place.pointer);
      if (!definition) return undefined;
      const { length = tool.length, ...start } = definition;
      return { ...start, endLine: start.line, endColumn: start.column + length };
    }
    const span = this.span(place);
    const start = this.lines.position(span.start);
    const end = this.lines.position(span.end);
    const columnOf = ({ line, column }: typeof start) => (line === 1 ? column + firstColumn - 1 : column);
    return {
      line: start.line + firstLine - 1,
      column: columnOf(start),
      endLine: end.line + firstLine - 1,
      endColumn: columnOf(end),
    };
  }

  /** The file that a place is in, as reports call it. */
  file(place: Place): string | undefined {
    return (
      this.document.generated?.find?.(place.tool ?? '', place.pointer)?.file ?? (this.input.path && this.input.name)
    );
  }

  locate(place: Place): Location {
    const pointer = hideSecrets(place.pointer);
    return { address: this.address(place), file: this.file(place), region: this.region(place), pointer };
  }

  /** The place as `file:line:column`, which terminals and editors make a link of. */
  address(place: Place): string {
    const region = this.region(place);
    return region ? `${region.file ?? this.input.name}:${region.line}:${region.column}` : this.input.name;
  }
}
