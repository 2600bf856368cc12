import { parseExactly } from '../core/integers.js';
import { instancesIn, isMessageInstance, membersOf, toInstance } from '../core/plain/langchain.js';
import { tokens } from '../core/pointer.js';
import type { JsonPatch } from '../core/types.js';
import { applyPatch, type Draft, type Tree } from './draft.js';

const values: Tree<unknown> = {
  open(value) {
    if (isMessageInstance(value)) return { members: membersOf(value) };
    // The patch was made for the value's JSON.
    const plain =
      typeof (value as { toJSON?: unknown } | null)?.toJSON === 'function' ? (value as Date).toJSON() : value;
    if (Array.isArray(plain)) return { items: Array.from(plain) };
    return typeof plain === 'object' && plain !== null ? { members: Object.entries(plain) } : undefined;
  },
  create: ({ value, json }) => (json === undefined ? value : parseExactly(json)),
};

function build({ node, slots, isArray }: Draft<unknown>): unknown {
  if (!slots) return node;
  // `fromEntries` defines its keys, so `__proto__` is a key like any other.
  if (!isArray) return Object.fromEntries(slots.map(({ key, draft }) => [key, build(draft)]));
  const items = Array.isArray(node) ? node : [];
  const instances = instancesIn(items);
  if (instances.size === 0) return slots.map(({ draft }) => build(draft));
  const original = new Set(items);
  return slots.map(({ draft }) => {
    const item = build(draft);
    return original.has(item) ? item : toInstance(item, draft.node, instances);
  });
}

/** What a JSON Pointer leads to, if anything. */
export const valueAt = (root: unknown, pointer: string): unknown =>
  tokens(pointer).reduce((value, token) => (value as Record<string, unknown> | undefined)?.[token], root);

/** A copy of `value` with a patch applied. What the patch does not touch is shared, and `value` is left as it is. */
export const patchValue = <Value>(value: Value, patch: JsonPatch): Value =>
  build(applyPatch(values, value, patch)) as Value;
