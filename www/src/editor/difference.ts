/** Strings are compared in pieces of this length first, which is far quicker than by the character. */
const PIECE = 1024;

/** How many characters are the same from one end, up to `most`. `slice` counts from that end. */
function sameLength(a: string, b: string, most: number, slice: (text: string, from: number, to: number) => string) {
  let same = 0;
  for (const step of [PIECE, 1]) {
    while (same + step <= most && slice(a, same, same + step) === slice(b, same, same + step)) same += step;
  }
  return same;
}

/** The one change that makes `next` of `old` and leaves the most of both ends alone. */
export function difference(old: string, next: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(old.length, next.length);
  const from = sameLength(old, next, shorter, (text, from, to) => text.slice(from, to));
  const kept = sameLength(old, next, shorter - from, (text, from, to) =>
    text.slice(text.length - to, text.length - from),
  );
  return { from, to: old.length - kept, insert: next.slice(from, next.length - kept) };
}
