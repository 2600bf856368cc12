import { hideSecrets } from '../../core/secrets.js';
import type { Finding, Fix } from '../../generated/types.js';
import { kindOfAnswer } from '../../reader/kinds.js';
import type { Output } from '../terminal/output.js';
import { printable } from '../terminal/text.js';
import { answerOf, meaningOf, quoteOf } from './answer.js';
import type { Checked } from './checked.js';
import { frame } from './frame.js';
import { printRepeats, Repeats, unseen } from './repeats.js';
import type { Reporter } from './reporter.js';
import { printTable } from './table.js';
import { placeOf, printSummary, titlesOf } from './words.js';

/** A frame with more related places than this is no longer read. */
const MOST_RELATED = 6;

/** One fault at one place: a finding for each set of providers that takes it differently, the gravest first. */
type Fault = [Finding, ...Finding[]];

const GRAVITY = { error: 0, warning: 1, advice: 2 } as const;

function faultsOf(findings: Finding[]): Fault[] {
  const faults: Fault[] = [];
  const latest = new Map<string, Fault>();
  for (const finding of findings) {
    const { rule, pointer, atKey, position, related, providers } = finding;
    const key = JSON.stringify([rule, pointer, atKey, position, related]);
    const fault = latest.get(key);
    // Two findings for one provider are two faults.
    if (fault?.every((other) => !other.providers.some((provider) => providers.includes(provider)))) fault.push(finding);
    else {
      const first: Fault = [finding];
      faults.push(first);
      latest.set(key, first);
    }
  }
  return faults.map((fault) => fault.sort((a, b) => GRAVITY[a.severity] - GRAVITY[b.severity]));
}

const wordsOf = ({ rule, severity, message, help, providers, fix }: Finding) => [
  rule,
  severity,
  message,
  help,
  providers,
  fix?.title,
  fix?.safe,
];

/** Findings as a compiler would show them. Those that differ only in their place or their providers share one frame. */
export function printFindings(output: Output, checked: Checked, findings: Finding[]): void {
  const groups = new Map<unknown, { fault: Fault; repeats: Finding[] }>();
  for (const fault of faultsOf(findings)) {
    const [gravest] = fault;
    // A fault with related places needs a frame of its own.
    const key = gravest.related ? fault : JSON.stringify(fault.map(wordsOf));
    const group = groups.get(key);
    if (group) group.repeats.push(gravest);
    else groups.set(key, { fault, repeats: [] });
  }
  for (const { fault, repeats } of groups.values()) printFault(output, checked, fault, repeats);
}

function printFault(output: Output, checked: Checked, fault: Fault, repeats: Finding[]): void {
  const [finding] = fault;
  const { severity, rule, message, tool, pointer, related = [] } = finding;
  const { input, document, report } = checked;
  const elsewhere = related.filter((place) => place.pointer !== pointer);
  const marks = () => [
    { span: checked.span(finding) },
    ...elsewhere.slice(0, MOST_RELATED).map((place) => ({ span: checked.span(place), label: place.label })),
  ];
  const { rows, margin } = checked.isUnread ? { rows: [], margin: 1 } : frame(output, checked, marks(), severity);
  const note = (title: string, text: string) =>
    `${' '.repeat(margin)} ${output.paint('margin', '=')} ${output.paint('strong', `${title}:`)} ${printable(text)}`;
  const within = [document.generated?.label, tool !== undefined && `tool ${hideSecrets(tool)}`]
    .filter(Boolean)
    .join(', ');
  const command = ({ safe }: Fix) => (input.file ? ` (toolvet fix${safe ? '' : ' --unsafe'})` : '');

  const isOwnSeverity = checked.optionsFor(tool).rules?.[rule] === undefined;
  const verdict = (own: Finding) => {
    let title = 'affects';
    if (own.severity !== severity) title = `${own.severity} for`;
    else if (severity === 'error' && isOwnSeverity) title = 'refused by';
    const client = own.client ? ` (in ${own.client})` : '';
    return note(title, titlesOf(own.providers) + client + (own.message === message ? '' : `: ${own.message}`));
  };

  const lines = [
    output.paint(severity, `${severity}[${rule}]`) + output.paint('strong', `: ${printable(message)}`),
    `${' '.repeat(margin)}${output.paint('margin', '-->')} ${printable(checked.address(finding) + (within && ` (${within})`))}`,
    ...rows,
    pointer !== '' && note('at', hideSecrets(pointer)),
    ...(report.kind === 'unknown' ? [] : fault.map(verdict)),
    ...related.filter((place) => place.pointer === pointer).map(({ label }) => note('note', label)),
    elsewhere.length > MOST_RELATED &&
      note('note', `--format json has ${elsewhere.length - MOST_RELATED} more related places`),
    ...new Set(fault.map(({ help }) => help && note('help', help))),
    ...new Set(fault.map(({ fix }) => fix && note('fix', fix.title + command(fix)))),
    ...repeats.map((repeat) => note('also', `${checked.address(repeat)} (${placeOf(repeat)})`)),
  ];
  output.line(`${lines.filter(Boolean).join('\n')}\n`);
}

function printAnswer(output: Output, checked: Checked, repeats: Repeats, troubles: Repeats): void {
  const answer = answerOf(checked);
  if (!answer) return;
  const heading = () => `${output.paint('strong', 'the provider answered')}: ${printable(quoteOf(answer))}`;
  const address = () => checked.address({ pointer: '' });
  const { trouble } = answer;
  if (trouble) {
    troubles.isFirst(trouble, { heading: () => trouble, address });
    return;
  }
  if (!repeats.isFirst(kindOfAnswer(answer), { heading, address })) return;
  const margin = (mark: string) => output.paint('margin', mark);
  output.line(`${heading()}\n ${margin('-->')} ${printable(address())}\n  ${margin('=')} ${meaningOf(answer)}\n`);
}

export function pretty(output: Output): Reporter {
  const repeats = new Repeats();
  const troubles = new Repeats();
  // A lone tool list gets its whole table. Among several, each gets only the rows that have findings.
  let held: Checked | undefined;
  let documents = 0;
  const release = () => {
    const isAlone = documents === 1;
    if (held && (isAlone || held.report.findings.length > 0)) printTable(output, held, isAlone ? 'all' : 'faulty');
    held = undefined;
  };
  return {
    add(checked) {
      documents++;
      release();
      const { report } = checked;
      const findings = unseen(output, checked, report.findings, repeats);
      printFindings(output, checked, findings);
      printAnswer(output, checked, repeats, troubles);
      if (report.kind === 'tools' && findings.length === report.findings.length) held = checked;
    },
    end(summary) {
      release();
      printRepeats(output, repeats);
      troubles.print(output, 'Failed for other reasons than what was sent:', 1);
      printSummary(output, summary);
    },
  };
}
