// Finds what there is to check in the editor's text, whatever its form, and leads back from there to the text.
import { check, type Finding, type JsonPatch, outline } from 'toolvet';
import { type Entry, type Reading, readText } from 'toolvet/reader';
import { childOf, JsonSource, type Span, spanOf, tokens } from 'toolvet/source';

/** A text, and which of the requests in it is meant. */
export interface Selection {
  text: string;
  index: number;
}

/** Most operations are about the text that was checked last. */
let latest: { text: string; reading: Promise<Reading> } | undefined;

/** One request, tool list or schema, in the text that holds it. */
export class Passage {
  readonly index: number;
  readonly entry: Entry;

  private constructor(
    readonly text: string,
    readonly reading: Reading,
    index: number,
  ) {
    this.index = Math.min(index, reading.entries.length - 1);
    this.entry = reading.entries[this.index] as Entry;
  }

  static async of({ text, index }: Selection): Promise<Passage> {
    if (latest?.text !== text) latest = { text, reading: readText(text) };
    return new Passage(text, await latest.reading, index);
  }

  get json(): string {
    return this.entry.source.json;
  }

  /** The JSON without the record around it, if it is one whose request the checker finds by itself. */
  get bareJson(): string {
    const { json } = this;
    const { kind } = check(json);
    if (kind !== 'request' && kind !== 'tools') return json.trim();
    const { turns, tools } = outline(json);
    const [key = ''] = tokens((turns[0] ?? tools[0])?.pointer ?? '');
    const { start, end } = new JsonSource(json).locate(childOf('', key));
    const inner = json.slice(start, end);
    return inner.startsWith('{') && check(inner).kind === kind ? inner : json.trim();
  }

  /** Whether the whole text is the JSON that is checked. */
  get isPlainJson(): boolean {
    return this.json === this.text;
  }

  get canRewrite(): boolean {
    return this.isPlainJson || this.reading.rewrite !== undefined;
  }

  /** The place of a finding in the whole text. */
  spanOf(place: Pick<Finding, 'pointer' | 'position' | 'atKey'>): Span {
    const { fault, source, start } = this.entry;
    const span = fault?.span ?? spanOf(source, place);
    return { start: start + span.start, end: start + span.end };
  }

  /** The whole text, with a patch applied to this part of it. */
  patched(patch: JsonPatch): string {
    if (patch.length === 0) return this.text;
    if (this.isPlainJson) return new JsonSource(this.text).apply(patch);
    if (!this.reading.rewrite) throw new Error('A repair cannot be written into this text. Convert it to JSON first.');
    return this.reading.rewrite(this.reading.entries.map((_, index) => (index === this.index ? patch : [])));
  }
}

export const locate = async (selection: Selection, pointer: string): Promise<Span> =>
  (await Passage.of(selection)).spanOf({ pointer });
