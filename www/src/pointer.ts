/** The JSON Pointer of a member or an item. */
export const child = (pointer: string, key: string | number): string =>
  `${pointer}/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`;

/** Whether `pointer` is `outer`, or inside it. */
export const isWithin = (pointer: string, outer: string): boolean =>
  pointer === outer || pointer.startsWith(`${outer}/`);

/** The entry of the nearest place that is or encloses `pointer`. */
export function nearest<Entry>(places: ReadonlyMap<string, Entry>, pointer: string): Entry | undefined {
  let at = pointer;
  while (at !== '' && !places.has(at)) at = at.slice(0, at.lastIndexOf('/'));
  return places.get(at);
}
