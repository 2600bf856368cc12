import type { Finding } from 'toolvet';
import type { Span } from 'toolvet/source';

/** A span of the file, and the text to put there. */
export type Edit = Span & { text: string };

/** A finding at its place in the file. */
export interface Problem {
  finding: Finding;
  span: Span;
  /** Works out the finding's repair, if it can be made there. */
  edit?: () => Edit | undefined;
}
