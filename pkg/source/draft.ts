// Applies a JSON Patch to an overlay on any tree, in linear time. Only the containers that it passes through are opened.
import type { JsonPatch } from '../core/types.js';
import type { Operation } from '../generated/types.js';

/** How to read a tree whose nodes are of type `Node`. */
export interface Tree<Node> {
  /** The items of an array, the members of an object, or `undefined` for anything else. */
  open(node: Node): { items: Node[] } | { members: [string, Node][] } | undefined;
  /** The node for the value of an `add` or a `replace`. */
  create(operation: Operation): Node;
}

/** A place in a container. */
export interface Slot<Node> {
  /** The key, in an object. */
  key: string;
  draft: Draft<Node>;
  /** The index that the slot had in the original container, if it had one. */
  origin?: number;
  removed?: boolean;
}

/** A node, and its slots if the patch has changed anything inside it. */
export class Draft<Node> {
  readonly node: Node;
  isArray = false;
  // A gap buffer, because a patch works its way along an array and `splice` would move the rest each time.
  #before: Slot<Node>[] | undefined;
  #after: Slot<Node>[] = [];
  #byKey = new Map<string, Slot<Node>>();

  constructor(node: Node) {
    this.node = node;
  }

  /** The slots in their new order, or `undefined` if the node is as it was. */
  get slots(): Slot<Node>[] | undefined {
    return this.#before?.concat(this.#after.toReversed()).filter((slot) => !slot.removed);
  }

  /** The slot under a key or an index. In an array, the gap moves to just before it. */
  find(tree: Tree<Node>, token: string): Slot<Node> | undefined {
    const before = this.#open(tree);
    if (!this.isArray) return this.#byKey.get(token);
    const length = before.length + this.#after.length;
    const index = token === '-' ? length : /^\d+$/.test(token) ? Number(token) : Number.NaN;
    if (!(index <= length)) throw new Error(`the patch does not fit: there is no index ${token}`);
    while (before.length > index) this.#after.push(before.pop() as Slot<Node>);
    while (before.length < index) before.push(this.#after.pop() as Slot<Node>);
    return this.#after.at(-1);
  }

  add(tree: Tree<Node>, key: string, draft: Draft<Node>): void {
    const [existing, slot] = [this.find(tree, key), { key, draft }];
    if (existing && !this.isArray) {
      existing.draft = draft;
      return;
    }
    this.#open(tree).push(slot);
    if (!this.isArray) this.#byKey.set(key, slot);
  }

  /** Removes the slot that was found last. */
  remove(slot: Slot<Node>): void {
    slot.removed = true;
    if (this.isArray) this.#after.pop();
    else this.#byKey.delete(slot.key);
  }

  rename(slot: Slot<Node>, key: string): void {
    this.#byKey.delete(slot.key);
    this.#byKey.set(key, Object.assign(slot, { key }));
  }

  #open(tree: Tree<Node>): Slot<Node>[] {
    if (this.#before) return this.#before;
    const opened = tree.open(this.node);
    if (!opened) throw new Error('the patch does not fit: it goes into a value that has no parts');
    this.isArray = 'items' in opened;
    const members = 'items' in opened ? opened.items.map((item): [string, Node] => ['', item]) : opened.members;
    this.#before = members.map(([key, node], origin) => ({ key, draft: new Draft(node), origin }));
    for (const slot of this.isArray ? [] : this.#before) {
      // Of repeated keys the last counts, and the others must not come to light when it is removed.
      const shadowed = this.#byKey.get(slot.key);
      if (shadowed) shadowed.removed = true;
      this.#byKey.set(slot.key, slot);
    }
    return this.#before;
  }
}

/** The tokens of a JSON Pointer. */
export const tokens = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((token) => (token.includes('~') ? token.replaceAll('~1', '/').replaceAll('~0', '~') : token));

/** The tree at `root`, with `patch` applied. It knows `add`, `remove`, `replace` and `move`. */
export function applyPatch<Node>(tree: Tree<Node>, root: Node, patch: JsonPatch): Draft<Node> {
  let top = new Draft(root);
  const slotOf = (container: Draft<Node>, token: string) => {
    const slot = container.find(tree, token);
    if (!slot) throw new Error(`the patch does not fit: there is no ${JSON.stringify(token)}`);
    return slot;
  };
  const resolve = (pointer: string): [Draft<Node>, string] => {
    const path = tokens(pointer);
    const last = path.pop() ?? '';
    return [path.reduce((container, token) => slotOf(container, token).draft, top), last];
  };
  const parentOf = (pointer: string) => pointer.slice(0, pointer.lastIndexOf('/'));

  for (const operation of patch) {
    const { op, path, from = path } = operation;
    if (path === '' && (op === 'add' || op === 'replace')) {
      top = new Draft(tree.create(operation));
      continue;
    }
    const [container, token] = resolve(from);
    if (op === 'add') container.add(tree, token, new Draft(tree.create(operation)));
    else if (op === 'replace') slotOf(container, token).draft = new Draft(tree.create(operation));
    else if (op === 'remove') container.remove(slotOf(container, token));
    else if (op === 'move') {
      const [slot, key] = [slotOf(container, token), tokens(path).at(-1) ?? ''];
      // A move within an object is a new name for a member, which keeps its place.
      if (!container.isArray && parentOf(from) === parentOf(path) && !container.find(tree, key)) {
        container.rename(slot, key);
      } else {
        container.remove(slot);
        resolve(path)[0].add(tree, key, slot.draft);
      }
    } else throw new TypeError(`the patch operation ${JSON.stringify(op)} is not supported`);
  }
  return top;
}
