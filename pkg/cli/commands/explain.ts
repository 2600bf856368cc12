import { providers as builtIn } from '../../generated/catalog.js';
import type { Evidence, Finding, RuleInfo } from '../../generated/types.js';
import { troubleOf } from '../../reader/kinds.js';
import { type Arguments, type Command, oneOf } from '../arguments.js';
import { rules } from '../catalog.js';
import { type Cause, Causes, type Places } from '../causes.js';
import { Config } from '../config/config.js';
import { Exit, Failure, unknown } from '../failure.js';
import { findInput } from '../input/find.js';
import type { Input } from '../input/input.js';
import { STDIN, TextFile } from '../input/text-file.js';
import { readEach } from '../read-all.js';
import type { Checked } from '../report/checked.js';
import { locatedFindings, toJson } from '../report/json.js';
import { printFindings } from '../report/pretty.js';
import { printRepeats, Repeats, unseen } from '../report/repeats.js';
import { titlesOf } from '../report/words.js';
import { type RuleInForce, rulesInForce } from '../rules-in-force.js';
import { printFailure, stdout } from '../terminal/output.js';
import { printable, wrap } from '../terminal/text.js';

const isBuiltIn = (provider: string) => builtIn.some(({ name }) => name === provider);
const ruleNamed = (name: string) => rules.find((rule) => rule.name === name);
const cite = ({ kind, source, date, undated }: Evidence) => `${source} (${kind}, ${undated ? 'read ' : ''}${date})`;

function printDocs({ name, summary, details }: RuleInForce): void {
  stdout.line(`${stdout.paint('strong', name)}: ${summary}\n`);
  for (const paragraph of details.split('\n\n').filter(Boolean)) stdout.line(`${wrap(paragraph).join('\n')}\n`);
}

function printRule(rule: RuleInForce): void {
  printDocs(rule);
  const flags = Object.entries(rule.example.options).map(([name, value]) => {
    const flag = name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
    return typeof value === 'string' ? ` --${flag} ${value}` : ` --${value ? '' : 'no-'}${flag}`;
  });
  const isAdvice = rule.rows.length > 0 && rule.rows.every(({ severity }) => severity === 'advice');
  stdout.line(
    `${stdout.paint('strong', 'Example')}, for \`toolvet check${flags.join('')}${isAdvice ? ' --advice' : ''}\`:\n`,
  );
  stdout.line(rule.example.input.replace(/^/gm, '  '));
  if (rule.rows.length > 0) stdout.line(`\n${stdout.paint('strong', 'In force')}:\n`);
  for (const { providers, severity, settings, when, evidence } of rule.rows) {
    stdout.line(`  ${stdout.paint(severity, severity.padEnd(7))}  ${titlesOf(providers)}${when && `, ${when}`}`);
    for (const line of wrap(printable(settings), 88)) stdout.line(`           ${line}`);
    if (evidence) stdout.line(`           ${stdout.paint('faint', printable(cite(evidence)))}`);
  }
}

/** Shows each kind of fault in a log once, and counts the rest. */
class ShownPlaces implements Places {
  readonly #firsts: { checked: Checked; findings: Finding[] }[] = [];
  readonly #repeats = new Repeats();

  add(checked: Checked, all: Finding[]): void {
    const findings = unseen(stdout, checked, all, this.#repeats);
    if (findings.length > 0) this.#firsts.push({ checked, findings });
  }

  print(): void {
    for (const { checked, findings } of this.#firsts) printFindings(stdout, checked, findings);
    printRepeats(stdout, this.#repeats);
  }
}

class ListedPlaces implements Places {
  readonly findings: object[] = [];

  add(checked: Checked, findings: Finding[]): void {
    for (const finding of locatedFindings(checked, findings)) this.findings.push(finding);
  }
}

function printCause({ rule, knownWording, providers, client, evidence, places }: Cause<ShownPlaces>, input?: Input) {
  printDocs(ruleNamed(rule) as RuleInfo);
  if (knownWording) stdout.line(`This is the wording of ${client ?? titlesOf(providers)}:`);
  else stdout.line('The message is not a known wording of this rule, but the request has this fault.');
  for (const source of evidence) stdout.line(`  ${stdout.paint('faint', cite(source))}`);
  stdout.line();
  if (places) places.print();
  else if (input) stdout.line(`${printable(input.name)} does not have this fault.\n`);
}

function noCause(message: string): Failure {
  const trouble = troubleOf({ message });
  const help = trouble
    ? `It seems to have failed for another reason than what was sent: ${trouble}.`
    : '`toolvet check` on the request may still find the cause.';
  return new Failure('no rule is known to give this message', help);
}

async function explainMessage(args: Arguments, message: string, format: 'pretty' | 'json'): Promise<Exit> {
  // The message says who sent it, and that need not be a provider of the config's.
  const { flags } = args;
  const namesOwn = flags.provider?.some((list) => list.split(',').some((name) => !isBuiltIn(name.trim())));
  const config = await Config.load({ flags: { ...flags, config: flags.config ?? (namesOwn ? undefined : false) } });
  const input = args.operands.length > 0 ? await findInput(args, config) : undefined;

  async function report<Kept extends Places>(Kind: new () => Kept, print: (causes: Cause<Kept>[]) => void) {
    const causes = new Causes(message, config.plan(input?.path).options, () => new Kind());
    if (input && !(await readEach(input, config, (checked) => causes.add(checked), { passesOver: true })))
      return Exit.failed;
    const { all } = causes;
    print(all);
    if (all.length > 0) return Exit.clean;
    printFailure(noCause(message));
    return Exit.faulty;
  }

  if (format === 'json') {
    return report(ListedPlaces, (causes) => {
      const located = causes.map(({ places, ...cause }) => ({ ...cause, findings: places?.findings ?? [] }));
      stdout.line(toJson(located, 2));
    });
  }
  return report(ShownPlaces, (causes) => {
    for (const cause of causes) printCause(cause, input);
    if (causes.length > 0 && !input)
      stdout.line('To see the place, add the request: toolvet explain MESSAGE request.json');
  });
}

export const explain: Command = async (args) => {
  const format = oneOf('format', args.flags.format ?? 'pretty', ['pretty', 'json']);
  const [subject, ...operands] = args.operands;
  if (!subject) throw new Failure("`explain` needs a rule's name, or a provider's error message in quotes");
  if (operands.length > 1) throw new Failure('`explain` takes a message and one file', 'Put the message in quotes.');
  if (subject === '-' && operands[0] === '-')
    throw new Failure('standard input can be the message or the request, but not both');
  if (!/^[a-z][a-z-]*$/.test(subject)) {
    return explainMessage({ ...args, operands }, subject === '-' ? new TextFile(STDIN).read() : subject, format);
  }
  const rule = (await rulesInForce(args.flags)).find(({ name }) => name === subject);
  if (!rule)
    throw unknown(
      'rule',
      subject,
      rules.map(({ name }) => name),
    );
  if (operands.length > 0)
    throw new Failure('a rule is explained without a file', `To find its faults: toolvet check ${operands[0]}`);
  if (format === 'json') stdout.line(toJson(rule, 2));
  else printRule(rule);
  return Exit.clean;
};
