// Each edit of the form is a JSON Patch that touches only its own field, so all else in the text stays as it is.
import type { JsonPatch } from 'toolvet';
import { childOf, JsonSource } from 'toolvet/source';
import { setText } from '../editor/source.js';
import { text } from '../state/document.js';
import { patchedExcerpt } from './excerpt.js';
import type { Place } from './place.js';

export const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

/** What a button adds takes its layout from the whole text. */
export function edit(patch: JsonPatch, { isTyping = false } = {}): void {
  if (patch.length === 0) return;
  setText(isTyping ? patchedExcerpt(patch) : new JsonSource(text.value).apply(patch), { isTyping });
}

/** Sets a value, and makes the objects around it if they are missing. */
export function set(place: Place, value: unknown): JsonPatch {
  if (place.node || !place.parent) return [{ op: 'replace', path: place.pointer, value }];
  if (place.parent.is('object')) return [{ op: 'add', path: place.pointer, value }];
  return set(place.parent, { [place.key]: value });
}

export const remove = (place: Place): JsonPatch => (place.node ? [{ op: 'remove', path: place.pointer }] : []);

export const setOrRemove = (place: Place, value: string): JsonPatch =>
  value === '' ? remove(place) : set(place, value);

/** Makes the last value of a patch the number that was typed, digit for digit, if it is one. */
export const asNumber = (patch: JsonPatch, typed: string): JsonPatch =>
  NUMBER.test(typed) ? patch.map((step) => (step.value === typed ? { ...step, json: typed } : step)) : patch;

export const append = (list: Place, value: unknown): JsonPatch => [
  ...(list.is('array') ? [] : set(list, [])),
  { op: 'add', path: `${list.pointer}/-`, value },
];

export const rename = (member: Place, key: string): JsonPatch =>
  key === member.key ? [] : [{ op: 'move', from: member.pointer, path: childOf(member.parent?.pointer ?? '', key) }];

/** Adds a member under a name that is free. */
export function addMember(object: Place, stem: string, value: unknown): JsonPatch {
  let key = stem;
  for (let n = 2; object.get(key).node; n++) key = `${stem}${n}`;
  return set(object.get(key), value);
}

/** The entries of an object's `required` that name a parameter. */
export const requirements = (object: Place, name: string): Place[] =>
  object.get('required').items.filter((item) => item.node?.value === name);

export const makeRequired = (object: Place, name: string): JsonPatch => append(object.get('required'), name);

export const makeOptional = (object: Place, name: string): JsonPatch =>
  requirements(object, name).toReversed().flatMap(remove);

export const renameParameter = (object: Place, parameter: Place, name: string): JsonPatch => [
  ...rename(parameter, name),
  ...requirements(object, parameter.key).flatMap((item) => set(item, name)),
];

/** The place that holds a schema's one type. In `["string", "null"]`, that is the first item. */
export function typePlace(schema: Place): Place {
  const types = schema.get('type').items.filter(({ string }) => string.toLowerCase() !== 'null');
  return types.length === 1 && types[0] ? types[0] : schema.get('type');
}

const NUMBER_KEYWORDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'];

/** The keywords that have a meaning for one type only. */
const KEYWORDS: Record<string, string[]> = {
  string: ['minLength', 'maxLength', 'pattern', 'format'],
  number: NUMBER_KEYWORDS,
  integer: NUMBER_KEYWORDS,
  array: ['items', 'prefixItems', 'minItems', 'maxItems', 'uniqueItems', 'contains'],
  object: ['properties', 'required', 'additionalProperties', 'patternProperties', 'minProperties', 'maxProperties'],
};

function isOfType({ node }: Place, type: string): boolean {
  if (node?.type === 'null') return true;
  return type === 'integer' ? Number.isInteger(node?.value) : node?.type === type;
}

/** What the old type leaves behind that has no meaning for the new one, or that contradicts it. */
function leftovers(schema: Place, type: string): Place[] {
  const old = KEYWORDS[typePlace(schema).string.toLowerCase()] ?? [];
  const keywords = old.filter((keyword) => !KEYWORDS[type]?.includes(keyword)).map((keyword) => schema.get(keyword));
  const values = [schema.get('default'), schema.get('const')].filter((value) => !isOfType(value, type));
  const choices = schema.get('enum');
  return [...keywords, ...values, ...(choices.items.every((item) => isOfType(item, type)) ? [] : [choices])];
}

export function setType(schema: Place, type: string): JsonPatch {
  // Gemini's older dialect writes types in capitals.
  const model = schema.node ? schema : (schema.parent ?? schema);
  const spell = (name: string) => (/^[A-Z]+$/.test(typePlace(model).string) ? name.toUpperCase() : name);
  if (!schema.node)
    return set(schema, { type: spell(type), ...(type === 'array' && { items: { type: spell('string') } }) });
  const needsItems = type === 'array' && !schema.get('items').node && schema.is('object');
  return [
    ...set(typePlace(schema), spell(type)),
    ...leftovers(schema, type).flatMap(remove),
    ...(needsItems ? set(schema.get('items'), { type: spell('string') }) : []),
  ];
}
