import { MAX_BYTES, MAX_DEPTH } from '../generated/catalog.js';
import { Binaries } from './binary.js';
import { stringify } from './integers.js';
import { withPlainMessages } from './plain/langchain.js';

/** JSON that is nested one level past the core's limit. */
export const tooDeep = (): string => '['.repeat(MAX_DEPTH + 1) + ']'.repeat(MAX_DEPTH + 1);

/**
 * The text of an input, which is a value or its JSON.
 *
 * A value that cannot be written out is past one of the core's limits, since a cycle is endlessly deep. A text that is
 * past the same limit stands in for it, so that the refusal has one wording.
 *
 * @param binaries Remembers the bytes of attachments, for a caller that has to put them back.
 */
export function toText(input: unknown, binaries = new Binaries()): string {
  if (typeof input === 'string') return input;
  try {
    return stringify(binaries.inAttachments(withPlainMessages(input)));
  } catch (error) {
    const message = error instanceof Error ? error.message : '';
    if (/circular|cyclic|call stack|recursion/i.test(message)) return tooDeep();
    if (/string length|allocation size/i.test(message)) return ' '.repeat(MAX_BYTES + 1);
    throw error;
  }
}
