import type { Provider } from '../../generated/types.js';
import { oneOf } from '../arguments.js';
import type { Exit } from '../failure.js';
import type { Output } from '../terminal/output.js';
import type { Checked, Location } from './checked.js';
import { pretty } from './pretty.js';

export const FORMATS = ['pretty', 'compact', 'json', 'github', 'sarif'] as const;

/** The counts of a whole run. */
export interface Summary {
  /** How many were checked. */
  files: number;
  servers: number;
  errors: number;
  warnings: number;
  advice: number;
  safeFixes: number;
  unsafeFixes: number;
  /** Refusals that a log records for requests in which no finding explains them. */
  unexplained: number;
  /** How many parts of the inputs no verdict covers, and the first of them. */
  unchecked: number;
  firstUnchecked: (Location & { reason: string })[];
  /** Files that a folder or a glob turned up, and that hold something else. */
  unrelatedFiles: number;
  /** Files in a folder that hold a JSON Schema and no tool. */
  bareSchemas: number;
  /** Lines of JSONL and documents of YAML that hold something else, in files that were checked. */
  unrelatedDocuments: number;
  ignoredFiles: number;
  providers: Set<Provider>;
  /** What could not be checked. */
  failures: { file?: string; message: string }[];
}

export const emptySummary = (): Summary => ({
  files: 0,
  servers: 0,
  errors: 0,
  warnings: 0,
  advice: 0,
  safeFixes: 0,
  unsafeFixes: 0,
  unexplained: 0,
  unchecked: 0,
  firstUnchecked: [],
  unrelatedFiles: 0,
  bareSchemas: 0,
  unrelatedDocuments: 0,
  ignoredFiles: 0,
  providers: new Set(),
  failures: [],
});

/** One output format. It writes as it goes, so that a log of any length takes no more memory than one line. */
export interface Reporter {
  add(checked: Checked): void;
  end(summary: Summary, exit: Exit): void;
}

export async function reporterFor(format: string | undefined, output: Output): Promise<Reporter> {
  switch (oneOf('format', format ?? 'pretty', FORMATS)) {
    case 'pretty':
      return pretty(output);
    case 'compact':
      return (await import('./compact.js')).compact(output);
    case 'json':
      return (await import('./json.js')).json(output);
    case 'github':
      return (await import('./github.js')).github(output);
    case 'sarif':
      return (await import('./sarif.js')).sarif(output);
  }
}
