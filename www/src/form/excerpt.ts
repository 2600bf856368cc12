// The part of the text that the form shows. A key in one of its fields costs as much as that part, and not as the whole.
import { computed } from '@preact/signals';
import type { JsonPatch } from 'toolvet';
import { JsonSource } from 'toolvet/source';
import { text } from '../state/document.js';
import { chosenTool } from '../state/tools.js';
import { Place } from './place.js';

/** One value of a JSON text, and the text before and after it. */
interface Excerpt {
  before: string;
  own: string;
  after: string;
  place: Place;
}

function between(before: string, own: string, after: string, pointer: string): Excerpt | undefined {
  const place = Place.of(own, pointer);
  return place && { before, own, after, place };
}

/** The excerpt again, if the text has changed only inside it. */
function updated({ before, after, place }: Excerpt, whole: string): Excerpt | undefined {
  const end = whole.length - after.length;
  const isSameAround = whole.slice(0, before.length) === before && whole.slice(end) === after;
  return isSameAround ? between(before, whole.slice(before.length, end), after, place.pointer) : undefined;
}

function found(whole: string, pointer: string): Excerpt | undefined {
  const node = Place.of(whole)?.at(pointer).node;
  if (!node) return undefined;
  const [start, end] = [node.offset, node.offset + node.length];
  return between(whole.slice(0, start), whole.slice(start, end), whole.slice(end), pointer);
}

let latest: Excerpt | undefined;

/** The chosen tool, or without one the whole value. It is absent while the text is not JSON. */
export const excerpt = computed(() => {
  const pointer = chosenTool()?.pointer ?? '';
  latest = (latest?.place.pointer === pointer ? updated(latest, text.value) : undefined) ?? found(text.value, pointer);
  return latest;
});

/** The whole text, with a patch applied that stays inside the excerpt. */
export function patchedExcerpt(patch: JsonPatch): string {
  const { before, own, after, place } = excerpt.value as Excerpt;
  const inside = (pointer: string) => pointer.slice(place.pointer.length);
  const steps = patch.map((step) => ({ ...step, path: inside(step.path), from: step.from && inside(step.from) }));
  return before + new JsonSource(own).apply(steps) + after;
}
