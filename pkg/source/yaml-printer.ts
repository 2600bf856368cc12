// Prints a patched YAML text. What was there is copied, so it keeps its comments, quotes and folding.
import { isAlias, isCollection, isMap, isPair, isSeq, type ParsedNode, parse, stringify } from 'yaml';
import type { Operation } from '../generated/types.js';
import { Draft, type Slot, type Tree } from './draft.js';
import { type YamlNode, YamlTree } from './yaml-tree.js';

/** A value in the caller's text, or in the text of a patch's value. */
export interface Piece {
  tree: YamlTree;
  node: YamlNode;
}

/** An entry of a collection, from its key or dash to the end of its value and of a comment on the same line. */
interface Entry {
  start: number;
  keyEnd: number;
  value: YamlNode;
  valueEnd: number;
  end: number;
}

/** New strings are quoted where an older parser would take them for something else, as it does `no`. */
const STYLE = { compat: 'yaml-1.1', lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true } as const;

const WORD = /^[\w$.-]+$/;
const lineStart = (text: string, offset: number) => (offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0);
const commentsIn = (text: string) => text.match(/(?<=^|\s)#.*/g) ?? [];
const keyText = (key: string) => (WORD.test(key) ? stringify(key, STYLE).trimEnd() : JSON.stringify(key));

/** Moves every line but the first by some columns. */
const shift = (text: string, by: number) =>
  by === 0 ? text : text.replace(/\n( *)(?=[^\r\n])/g, (_, old) => `\n${' '.repeat(Math.max(0, old.length + by))}`);

export class YamlPrinter implements Tree<Piece> {
  readonly #lineBreak: string;
  readonly #unit: number;
  readonly #indentsLists: boolean;
  readonly #expandsAliases: boolean;

  /** @param expandsAliases Whether an alias with a change inside becomes a copy, or is left to follow its anchor. */
  constructor(text: string, expandsAliases: boolean) {
    this.#lineBreak = /\r?\n/.exec(text)?.[0] ?? '\n';
    this.#unit = /^( *)\w.*:\r?\n\1( +)\w/m.exec(text)?.[2]?.length ?? 2;
    this.#indentsLists = !/^( *)\w.*:\r?\n\1- /m.test(text);
    this.#expandsAliases = expandsAliases;
  }

  open({ tree, node }: Piece): ReturnType<Tree<Piece>['open']> {
    const target = tree.resolve(node);
    if (isSeq(target)) return { items: target.items.map((item) => ({ tree, node: item })) };
    if (!isMap(target)) return undefined;
    return { members: tree.members(target).map((member) => [tree.keyOf(member), { tree, node: member.value }]) };
  }

  create({ value, json }: Operation): Piece {
    const exact = json === undefined ? value : parse(json, { intAsBigInt: true });
    const text = stringify(exact, { ...STYLE, indent: this.#unit, indentSeq: this.#indentsLists });
    const tree = new YamlTree(text.replaceAll('\n', this.#lineBreak));
    return { tree, node: tree.root };
  }

  /** Where the text that `print` replaces ends. A block takes in the comment after its last value. */
  end({ tree, node }: Piece): number {
    if (!node) return 0;
    const { end } = tree.span(node);
    return isCollection(node) && !node.flow ? lineEnd(tree.text, end) : end;
  }

  /** A value at the column where it was written. */
  print(draft: Draft<Piece>, inFlow = false): string {
    const { tree, node } = draft.node;
    const slots = this.#slots(draft);
    if (!slots) return node ? tree.text.slice(node.range[0], this.end(draft.node)) : '';
    const target = tree.resolve(node) as ParsedNode;
    if (slots.length === 0 && !isFlow(target)) return isMap(target) ? '{}' : '[]';
    return this.#edited(tree, target, slots, inFlow || !this.#isBlock(draft));
  }

  #slots(draft: Draft<Piece>): Slot<Piece>[] | undefined {
    return isAlias(draft.node.node) && !this.#expandsAliases ? undefined : draft.slots;
  }

  /** Whether a value takes lines of its own, outside brackets. `{}` does once it has members. */
  #isBlock(draft: Draft<Piece>): boolean {
    const slots = this.#slots(draft);
    const node = slots ? draft.node.tree.resolve(draft.node.node) : draft.node.node;
    return isCollection(node) && (slots ?? node.items).length > 0 && (!node.flow || node.items.length === 0);
  }

  #edited(tree: YamlTree, node: ParsedNode, slots: Slot<Piece>[], inFlow: boolean): string {
    const { text } = tree;
    const entries = this.#entries(tree, node);
    const [start, close] = [node.range[0], node.range[1] - 1];
    const column = inFlow || entries.length === 0 ? 0 : start - lineStart(text, start);
    const newLine = this.#lineBreak + ' '.repeat(column);
    const gaps = entries.map((entry, i) =>
      i === 0 && !inFlow ? newLine : text.slice(entries[i - 1]?.end ?? start + 1, entry.start).replace(/^(\s*),/, '$1'),
    );
    const separator = inFlow ? (/\r?\n *$/.exec(gaps.at(-1) ?? '')?.[0] ?? ' ') : newLine;
    const members = tree.members(node);

    let [out, next, printed] = ['', 0, 0];
    const keepCommentsUpTo = (origin: number) => {
      for (; next < origin; next++) {
        const [gap = '', { valueEnd, end }] = [gaps[next], entries[next] as Entry];
        if (gap.includes('#')) out += inFlow ? gap : gap.trimEnd();
        for (const comment of commentsIn(text.slice(valueEnd, end))) out += newLine + comment;
      }
    };
    for (const slot of slots) {
      const { origin = -1, draft, key } = slot;
      const [entry, member] = [entries[origin], members[origin]];
      const isRenamed = member !== undefined && tree.keyOf(member) !== key;
      const isAsInherited = draft.node.node === member?.value && !draft.slots && !isRenamed;
      if (member && !entry && (isAsInherited || !this.#expandsAliases)) continue;
      if (inFlow && printed > 0) out += ',';
      if (entry) keepCommentsUpTo(origin);
      const gap = entry ? (gaps[next++] ?? '') : separator;
      const isFirstNow = printed++ === 0 && !gap.includes('#');
      out += inFlow && (isFirstNow || origin === 0) ? this.#flowGap(gaps, isFirstNow, separator) : gap;

      const marker = isMap(node) ? `${keyText(key)}:` : inFlow ? '' : '-';
      const keepsForm = inFlow || !this.#slots(draft) || this.#keepsForm(draft);
      if (entry?.value && draft.node.node === entry.value && keepsForm) {
        const head = text.slice(isRenamed ? entry.keyEnd : entry.start, entry.value.range[0]);
        out +=
          (isRenamed ? keyText(key) : '') + head + this.print(draft, inFlow) + text.slice(entry.valueEnd, entry.end);
      } else if (inFlow) {
        out += `${marker} ${this.#inline(draft)}`.trimStart();
      } else {
        const head = entry ? text.slice(entry.keyEnd, entry.value?.range[0] ?? entry.keyEnd) : '';
        const tail = entry ? text.slice(entry.valueEnd, entry.end) : '';
        const placed = this.#placed(draft, column, isMap(node));
        const isOneLine = !placed.includes('\n');
        for (const comment of commentsIn(isOneLine ? head : `${head}\n${tail}`)) out += comment + newLine;
        out += marker + placed + (isOneLine ? tail : '');
      }
    }
    keepCommentsUpTo(entries.length);
    if (!inFlow) return out.trimStart();
    const closing = text.slice(entries.at(-1)?.end ?? start + 1, close);
    return text.charAt(start) + out + (printed > 0 || closing.includes('#') ? closing : '') + text.charAt(close);
  }

  /** The space after an opening bracket stays there, whichever entry is now the first. */
  #flowGap([opening = '']: string[], isFirstNow: boolean, separator: string): string {
    if (opening.includes('#')) return isFirstNow ? '' : opening;
    return isFirstNow ? opening : separator;
  }

  #keepsForm(draft: Draft<Piece>): boolean {
    const { node } = draft.node;
    return isCollection(node) && this.#isBlock(draft) === !node.flow;
  }

  /** A value that is new to its place, as it follows a key or a dash at `column`. */
  #placed(draft: Draft<Piece>, column: number, isMember: boolean): string {
    const { tree, node: written } = draft.node;
    const node = this.#slots(draft) ? tree.resolve(written) : written;
    const offset = node?.range[0] ?? 0;
    const before = tree.text.slice(lineStart(tree.text, offset), offset);
    const printed = this.print(draft) || 'null';
    if (!this.#isBlock(draft)) return ` ${shift(printed, column - (before.length - before.trimStart().length))}`;
    const to = column + (!isMember ? 2 : isSeq(node) && !this.#indentsLists ? 0 : this.#unit);
    return (
      (isMember ? this.#lineBreak + ' '.repeat(to) : ' ') + shift(printed, to - (isFlow(node) ? 0 : before.length))
    );
  }

  /** A value that is new to its place, between brackets. */
  #inline(draft: Draft<Piece>): string {
    const { tree, node } = draft.node;
    const opened = this.open(draft.node);
    if (!opened) return WORD.test(this.print(draft)) ? this.print(draft) : tree.json(node);
    const written = 'items' in opened ? opened.items.map((item) => ['', item] as const) : opened.members;
    const slots = draft.slots ?? written.map(([key, piece]) => ({ key, draft: new Draft(piece) }));
    if ('items' in opened) return `[${slots.map((slot) => this.#inline(slot.draft)).join(', ')}]`;
    const members = slots
      .filter(({ key }) => key !== '<<')
      .map((slot) => `${keyText(slot.key)}: ${this.#inline(slot.draft)}`);
    return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
  }

  #entries(tree: YamlTree, node: ParsedNode): Entry[] {
    if (!isCollection(node)) return [];
    let end = node.range[0];
    return node.items.map((item) => {
      const [key, value] = isPair(item) ? [item.key, item.value] : [null, item];
      const start = key?.range[0] ?? (node.flow ? propertiesStart(tree.text, value) : nextDash(tree.text, end));
      const keyEnd = key?.range[1] ?? start;
      const valueEnd = Math.max(keyEnd, this.end({ tree, node: value }));
      end = node.flow ? valueEnd : lineEnd(tree.text, valueEnd);
      return { start, keyEnd, value, valueEnd, end };
    });
  }
}

const isFlow = (node: YamlNode) => isCollection(node) && node.flow === true;

/** An item's anchor comes before its range. */
const propertiesStart = (text: string, node: YamlNode) =>
  node?.anchor ? text.lastIndexOf(`&${node.anchor}`, node.range[0]) : (node?.range[0] ?? 0);

function skip(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  pattern.test(text);
  return pattern.lastIndex;
}

/** Only space and comments come between the items of a list. */
const nextDash = (text: string, offset: number) => skip(/(?:\s|#.*)*/y, text, offset);

const lineEnd = (text: string, offset: number) => skip(/[^\r\n]*/y, text, offset);
