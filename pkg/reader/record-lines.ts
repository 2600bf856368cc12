// Tells a log by most of its lines, since any one of them may be cut, the first included.

/** A JSON object by itself. */
export const RECORD = /^\{.*\}\s*$/;

/** An object that may have a time or a level in front. */
export const RECORD_AFTER_WORDS = /^(?=\S)[^{]*\{.*\}\s*$/;

/** @param lines Those that are not blank. */
export function areMostly(record: RegExp, lines: string[]): boolean {
  // These are the items of a list that lacks its commas.
  if (lines.some((line) => /^\s*(?:\[|\]\}?)\s*$/.test(line))) return false;
  const records = lines.filter((line) => record.test(line)).length;
  return records > 1 && records > lines.length / 2;
}
