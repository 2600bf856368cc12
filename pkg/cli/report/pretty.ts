import type { Finding } from '../../generated/types.js';
import type { Output } from '../terminal/output.js';
import { printable } from '../terminal/text.js';
import type { Checked } from './checked.js';
import { frame } from './frame.js';
import type { Reporter } from './reporter.js';
import { printTable } from './table.js';
import { placeOf, printSummary, titlesOf } from './words.js';

/** A frame with more related places than this is no longer read. */
const MOST_RELATED = 6;

/** Findings as a compiler would show them. Those that differ only in their place share one frame. */
export function printFindings(output: Output, checked: Checked, findings: Finding[]): void {
  const groups = new Map<unknown, [Finding, ...Finding[]]>();
  for (const finding of findings) {
    const { rule, severity, message, help, providers, fix, related } = finding;
    const key = related ? finding : JSON.stringify([rule, severity, message, help, providers, fix?.title, fix?.safe]);
    const group = groups.get(key);
    if (group) group.push(finding);
    else groups.set(key, [finding]);
  }
  for (const [finding, ...repeats] of groups.values()) printFinding(output, checked, finding, repeats);
}

function printFinding(output: Output, checked: Checked, finding: Finding, repeats: Finding[]): void {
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

  const isRefusal = severity === 'error' && checked.optionsFor(tool).rules?.[rule] === undefined;

  const lines = [
    output.paint(severity, `${severity}[${rule}]`) + output.paint('strong', `: ${printable(message)}`),
    `${' '.repeat(margin)}${output.paint('margin', '-->')} ${printable(checked.address(finding) + (within && ` (${within})`))}`,
    ...rows,
    pointer !== '' && note('at', pointer),
    report.kind !== 'unknown' && note(isRefusal ? 'refused by' : 'affects', titlesOf(providers)),
    ...related.filter((place) => place.pointer === pointer).map(({ label }) => note('note', label)),
    elsewhere.length > MOST_RELATED &&
      note('note', `--format json has ${elsewhere.length - MOST_RELATED} more related places`),
    help && note('help', help),
    fix && note('fix', fix.title + command),
    ...repeats.map((repeat) => note('also', `${checked.address(repeat)} (${placeOf(repeat)})`)),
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
      printFindings(output, checked, checked.report.findings);
      if (checked.report.kind === 'tools') held = checked;
    },
    end(summary) {
      release();
      printSummary(output, summary);
    },
  };
}
