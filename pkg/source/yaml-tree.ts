// A parsed YAML document, seen as the JSON value that it stands for: aliases followed, and merge keys merged.

import {
  type Alias,
  isAlias,
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  parseDocument,
  visit,
} from 'yaml';
import { tooDeep } from '../core/serialize.js';
import { MAX_BYTES, MAX_DEPTH } from '../generated/catalog.js';
import type { Span } from './span.js';

/** A value. It is null where nothing is written, as in `{ key }`. */
export type YamlNode = ParsedNode | null;

export type Member = Pair<YamlNode, YamlNode>;

/** A text that is not YAML, or that holds something which JSON cannot. */
export class YamlError extends SyntaxError {
  /** Where the fault is. */
  readonly span: Span;

  constructor(message: string, [start = 0, end = start]: readonly number[] = []) {
    super(message);
    this.span = { start, end };
  }
}

const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

const isMerge = ({ key }: Member): boolean => isScalar(key) && key.type === 'PLAIN' && key.source === '<<';

export class YamlTree {
  readonly text: string;
  readonly root: YamlNode;
  readonly #targets = new Map<Alias, ParsedNode>();
  readonly #members = new Map<ParsedNode, Member[]>();
  readonly #json = new Map<ParsedNode, string>();

  constructor(text: string) {
    // The library's test for repeated keys is quadratic, and they are a finding of the core's.
    const options = { uniqueKeys: false, intAsBigInt: true, prettyErrors: false };
    const document = parseDocument(text, options);
    const [error] = document.errors;
    // What follows the colon is a quotation from the text, which may be a secret.
    if (error) throw new YamlError(error.message.replace(/: ".*/s, ''), error.pos);
    this.text = text;
    this.root = document.contents;

    const anchors = new Map<string, ParsedNode>();
    visit(document, {
      Node: (_, node, ancestors) => {
        if (!isAlias(node)) return void (node.anchor && anchors.set(node.anchor, node as ParsedNode));
        const target = anchors.get(node.source);
        if (!target) throw new YamlError('this alias has no anchor before it', node.range ?? []);
        if (ancestors.includes(target)) throw new YamlError('this alias is inside its own anchor', node.range ?? []);
        this.#targets.set(node, target);
      },
    });
  }

  /** The node itself, or the one that an alias names. */
  resolve(node: YamlNode): YamlNode {
    return isAlias(node) ? (this.#targets.get(node) ?? null) : node;
  }

  keyOf({ key }: Member): string {
    const scalar = this.resolve(key);
    if (isCollection(scalar)) throw new YamlError('a key has to be text, as in JSON', scalar.range);
    return isScalar(scalar) ? scalar.source : '';
  }

  /** The members of a map as they are written, merge keys included, and then those that it inherits through them. */
  members(map: ParsedNode): Member[] {
    const own = isMap(map) ? (map.items as Member[]) : [];
    const known = this.#members.get(map);
    if (known || !own.some(isMerge)) return known ?? own;
    const [members, keys] = [[...own], new Set(own.map((member) => this.keyOf(member)))];
    for (const merge of own.filter(isMerge)) {
      const merged = this.resolve(merge.value);
      for (const parent of (isSeq(merged) ? merged.items : [merged]).map((node) => this.resolve(node))) {
        if (!isMap(parent)) throw new YamlError('only a map can be merged', merge.key?.range);
        for (const member of this.members(parent)) {
          if (!keys.has(this.keyOf(member))) members.push(member);
          keys.add(this.keyOf(member));
        }
      }
    }
    this.#members.set(map, members);
    return members;
  }

  /** The JSON of a node, with every digit and every repeated key. Past a limit, it is a text past the same limit. */
  json(written: YamlNode, depth = 0): string {
    const node = this.resolve(written);
    if (depth > MAX_DEPTH) return tooDeep();
    if (!isCollection(node)) return isScalar(node) ? scalarJson(node.value, node.source, node.range) : 'null';
    let json = this.#json.get(node);
    if (json !== undefined) return json;
    // Joined strings share their parts, so aliases that multiply cost nothing until they pass the limit.
    json = '';
    for (const item of isSeq(node) ? node.items : this.members(node).filter((member) => !isMerge(member))) {
      if (json.length > MAX_BYTES) break;
      const part = isPair(item)
        ? `${JSON.stringify(this.keyOf(item))}:${this.json(item.value, depth + 1)}`
        : this.json(item, depth + 1);
      json = part.length > MAX_BYTES || json === '' ? part : `${json},${part}`;
    }
    json = isSeq(node) ? `[${json}]` : `{${json}}`;
    this.#json.set(node, json);
    return json;
  }

  /** Where a value is written, without the comments and line breaks after it. */
  span(node: ParsedNode): Span {
    const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
    const inner = isPair(last) ? (last.value ?? last.key) : last;
    const start = node.range[0];
    let end = inner ? this.span(inner).end : node.range[1];
    while (end > start && /\s/.test(this.text.charAt(end - 1))) end--;
    return { start, end };
  }
}

function scalarJson(value: unknown, source: string, range: readonly number[]): string {
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && !Number.isFinite(value)) throw new YamlError('JSON has no such number', range);
  if (typeof value === 'number' && JSON_NUMBER.test(source)) return source;
  // A timestamp or binary data is, in JSON, the text that it was written as.
  return JSON.stringify(value !== null && (typeof value === 'object' || typeof value === 'symbol') ? source : value);
}
