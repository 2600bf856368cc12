import type { Finding } from '../../generated/types.js';
import type { Output } from '../terminal/output.js';
import { printable } from '../terminal/text.js';
import type { Checked } from './checked.js';
import { frame } from './frame.js';
import type { Reporter } from './reporter.js';
import { printTable } from './table.js';
import { printSummary, titlesOf } from './words.js';

/** A frame with more related places than this is no longer read. */
const MOST_RELATED = 6;

/** One finding, as a compiler would show it. */
export function printFinding(output: Output, checked: Checked, finding: Finding): void {
  const { severity, rule, message, help, tool, pointer, fix, providers, related = [] } = finding;
  const { input, document, report } = checked;
  const elsewhere = related.filter((place) => place.pointer !== pointer);
  const marks = () => [
    { span: checked.span(finding) },
    ...elsewhere.slice(0, MOST_RELATED).map((place) => ({ span: checked.span(place), label: place.label })),
  ];
  const { rows, margin } = checked.isUnread ? { rows: [], margin: 1 } : frame(output, checked, marks(), severity);
  const note = (title: string, text: string) =>
    `${' '.repeat(margin)} ${output.paint('margin', '=')} ${output.paint('strong', `${title}:`)} ${printable(text)}`;
  const within = [document.generated?.label, tool !== undefined && `tool ${tool}`].filter(Boolean).join(', ');
  const command = input.file ? ` (toolvet fix${fix?.safe ? '' : ' --unsafe'})` : '';

  const lines = [
    output.paint(severity, `${severity}[${rule}]`) + output.paint('strong', `: ${printable(message)}`),
    `${' '.repeat(margin)}${output.paint('margin', '-->')} ${printable(checked.address(finding) + (within && ` (${within})`))}`,
    ...rows,
    pointer !== '' && note('at', pointer),
    report.kind !== 'unknown' && note(severity === 'error' ? 'refused by' : 'affects', titlesOf(providers)),
    ...related.filter((place) => place.pointer === pointer).map(({ label }) => note('note', label)),
    elsewhere.length > MOST_RELATED &&
      note('note', `--format json has ${elsewhere.length - MOST_RELATED} more related places`),
    help && note('help', help),
    fix && note('fix', fix.title + command),
  ];
  output.line(`${lines.filter(Boolean).join('\n')}\n`);
}

export function pretty(output: Output): Reporter {
  // A lone tool list gets its whole table. Among several, each gets only the rows that have findings.
  let held: Checked | undefined;
  let documents = 0;
  const release = () => {
    const isAlone = documents === 1;
    if (held && (isAlone || held.report.findings.length > 0)) printTable(output, held, isAlone);
    held = undefined;
  };
  return {
    add(checked) {
      documents++;
      release();
      for (const finding of checked.report.findings) printFinding(output, checked, finding);
      if (checked.report.kind === 'tools') held = checked;
    },
    end(summary) {
      release();
      printSummary(output, summary);
    },
  };
}
