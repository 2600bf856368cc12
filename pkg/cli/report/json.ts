import { Exit } from '../failure.js';
import type { Output } from '../terminal/output.js';
import { printableJson } from '../terminal/text.js';
import type { Reporter } from './reporter.js';

/** The JSON of a value, safe to print. */
export const toJson = (value: unknown, indent?: number): string =>
  printableJson(JSON.stringify(value, undefined, indent));

/** Writes an object that starts with a long list, an item on each line. `opening` is the text up to its `[`. */
export function jsonList(output: Output, opening: string): { add(item: unknown): void; end(closing: string): void } {
  let isEmpty = true;
  return {
    add(item) {
      output.write(`${isEmpty ? opening : ','}\n${toJson(item)}`);
      isEmpty = false;
    },
    end: (closing) => output.line(`${isEmpty ? opening : '\n'}${closing}`),
  };
}

/** The API's report for each document, with a `region` for each place. */
export function json(output: Output): Reporter {
  const reports = jsonList(output, '{"reports":[');
  return {
    add(checked) {
      const { input, document, report } = checked;
      const findings = report.findings.map((finding) => ({
        ...finding,
        // It counts from the start of the document's JSON, which need not be the start of the file.
        position: undefined,
        region: checked.region(finding),
        related: finding.related?.map((place) => ({ ...place, region: checked.region(place) })),
      }));
      const { generated, firstLine } = document;
      reports.add({
        file: input.name,
        ...(generated ? { label: generated.label } : { line: firstLine }),
        ...report,
        findings,
      });
    },
    end({ failures, providers: _, ...summary }, exit) {
      reports.end(`],${toJson({ failures, summary, ok: exit === Exit.clean }).slice(1)}`);
    },
  };
}
