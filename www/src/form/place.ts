import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import { childOf, tokens } from 'toolvet/source';

/**
 * A place in a JSON text, whether or not there is a value at it. Unlike a parsed value, it keeps the order of keys
 * that look like numbers, and the digits of large numbers.
 */
export class Place {
  private constructor(
    private readonly text: string,
    readonly node: Node | undefined,
    readonly pointer: string,
    readonly key: string,
    readonly parent?: Place,
  ) {}

  /**
   * The root of a text, or `undefined` if it is not JSON.
   *
   * @param pointer Where this text stands in a larger one.
   */
  static of(text: string, pointer = ''): Place | undefined {
    const errors: ParseError[] = [];
    try {
      const root = parseTree(text, errors, { disallowComments: true });
      return errors.length === 0 ? new Place(text, root, pointer, '') : undefined;
    } catch {
      // It is too deep for the parser's stack.
      return undefined;
    }
  }

  /** The value if it is a string, and otherwise its JSON. It is empty if there is no value. */
  get string(): string {
    const { node, text } = this;
    if (!node) return '';
    return node.type === 'string' ? node.value : text.slice(node.offset, node.offset + node.length);
  }

  /** The same, but with its quotes if it is a string that would pass for nothing, a number or another literal. */
  get unambiguous(): string {
    return this.is('string') && /^\s*(?:-?\d[\d.eE+-]*|true|false|null)?\s*$/.test(this.string)
      ? JSON.stringify(this.string)
      : this.string;
  }

  get items(): Place[] {
    return this.is('array') ? (this.node?.children ?? []).map((item, i) => this.inner(String(i), item)) : [];
  }

  /** Of repeated keys, the last counts. */
  get members(): Place[] {
    const pairs = this.is('object') ? (this.node?.children ?? []) : [];
    const byKey = new Map(pairs.map(({ children: [key, value] = [] }) => [key?.value, value]));
    return [...byKey].map(([key, value]) => this.inner(key, value));
  }

  is(type: Node['type']): boolean {
    return this.node?.type === type;
  }

  get(key: string): Place {
    const children = this.node?.children;
    const member = () => children?.findLast((pair) => pair.children?.[0]?.value === key)?.children?.[1];
    return this.inner(key, this.is('array') ? children?.[Number(key)] : member());
  }

  /** The place that has this pointer, which has to lead through this one. */
  at(pointer: string): Place {
    return tokens(pointer.slice(this.pointer.length)).reduce<Place>((place, key) => place.get(key), this);
  }

  private inner(key: string, node: Node | undefined): Place {
    return new Place(this.text, node, childOf(this.pointer, key), key, this);
  }
}
