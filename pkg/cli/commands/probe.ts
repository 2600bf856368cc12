import { existsSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import type { Table } from '../../generated/tables.js';
import type { Provider } from '../../generated/types.js';
import type { Arguments, Command } from '../arguments.js';
import { describeTables, route } from '../core.js';
import { Exit, Failure } from '../failure.js';
import { secondsOf } from '../input/deadline.js';
import { Endpoint, endpointUrl } from '../probe/endpoint.js';
import { findLimit, mostRequests, type Observation, runTrial, type Send } from '../probe/experiments.js';
import { Journal } from '../probe/journal.js';
import { type OutputLimit, type Valid, validRequests } from '../probe/requests.js';
import { applies, disagreements, type Subject, tableOf } from '../probe/table.js';
import { limitsOf, trialsOf } from '../probe/trials.js';
import { titleOf } from '../report/words.js';
import { stderr, stdout } from '../terminal/output.js';
import { count, printable } from '../terminal/text.js';

/** From the cheapest. Reasoning models refuse the older key, and some refuse fewer than 16 tokens. */
const OUTPUT_LIMITS: [OutputLimit, ...OutputLimit[]] = [
  { max_tokens: 1 },
  { max_completion_tokens: 1 },
  { max_tokens: 16 },
  { max_completion_tokens: 16 },
];

function subjectOf({ flags, operands }: Arguments): Subject {
  const [address, ...others] = operands;
  if (!address || others.length > 0) throw new Failure('`probe` takes one URL');
  const url = endpointUrl(address);
  const found = route(url.href);
  if (!found.api) throw new Failure('the URL names no API', 'Give its whole path, such as /v1/chat/completions.');
  const model = flags.model ?? found.model;
  if (!model) throw new Failure('`probe` needs a model, as in --model llama3.1');
  const name = flags.name ?? 'probed';
  const [named, ...more] = (flags.provider ?? []).flatMap((list) => list.split(','));
  if (more.length > 0) throw new Failure('`probe` takes one provider');
  const base = named ?? 'compatible';
  // A name or a provider that no table can have is refused now, and not after the requests have been paid for.
  describeTables([{ version: 1, provider: name, extends: base, apis: [found.api] }]);
  const provider = (named ?? found.provider) as Provider;
  return { name, base, url, route: { ...found, provider, api: found.api }, model };
}

function keyOf(variable: string | undefined): string | undefined {
  if (variable === undefined) return undefined;
  const key = process.env[variable]?.trim();
  // It is not quoted, since it may be the key itself.
  if (!key) throw new Failure('the variable that --key-env names is not set', 'Give its name, and not its value.');
  return key;
}

function experimentsOf(valid: Valid, subject: Subject) {
  const trials = trialsOf(valid, subject.route.api).filter((trial) => applies(trial, subject));
  const limits = limitsOf(valid).filter(({ title, row, request, lowest, highest }) =>
    applies({ title, row: row(lowest), twin: request(lowest), faulty: request(highest) }, subject),
  );
  const bodies = new Set(trials.flatMap(({ twin, faulty }) => [twin.json, faulty.json]));
  const most = limits.reduce((sum, limit) => sum + mostRequests(limit), bodies.size + OUTPUT_LIMITS.length);
  return { trials, limits, most };
}

async function isAgreed(): Promise<boolean> {
  if (!process.stdin.isTTY) throw new Failure('nothing was sent', 'To agree without being asked, add --yes.');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question('Send them? [y/N] ');
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

/** The maker of valid requests with the cheapest output limit that the endpoint takes. */
async function acceptedRequests({ route, model }: Subject, send: Send): Promise<Valid> {
  let reason = '';
  for (const limit of OUTPUT_LIMITS) {
    const valid = validRequests(route.api, model, limit);
    const outcome = await send(valid());
    if (outcome.verdict === 'accepted') return valid;
    reason = outcome.message;
    if (outcome.verdict === 'unclear') break;
  }
  throw new Failure(`the endpoint did not take a plain request with one tool: ${reason}`);
}

function printSection(title: string, lines: string[]): void {
  if (lines.length === 0) return;
  stdout.line(`${stdout.paint('strong', title)}\n${lines.map((line) => `  ${printable(line)}`).join('\n')}\n`);
}

function printObservations(observations: Observation[], subject: Subject): void {
  const { provider } = subject.route;
  printSection(
    'Refused:',
    observations.flatMap(({ title, refused }) => (refused ? `${title}: ${refused.message}` : [])),
  );
  printSection(
    'Not settled:',
    observations.flatMap(({ title, doubt }) => (doubt ? `${title}: ${doubt}` : [])),
  );
  if (provider === 'compatible') return;
  const differences = disagreements(observations, subject);
  printSection(`The built-in table for ${titleOf(provider)} disagrees:`, differences);
  if (differences.length === 0) stdout.line(`The built-in table for ${titleOf(provider)} agrees.`);
}

function printWaivers({ rules = {} }: Table): void {
  const rulesAt = (wanted: string) => Object.entries(rules).flatMap(([rule, level]) => (level === wanted ? rule : []));
  printSection('Switched off, since the server takes the fault:', rulesAt('off'));
  printSection('Lowered to a warning, since the server takes the fault:', rulesAt('warning'));
}

export const probe: Command = async (args) => {
  const { output = 'toolvet.table.json', yes, 'key-env': variable } = args.flags;
  const subject = subjectOf(args);
  const { url, model } = subject;
  if (existsSync(output)) throw new Failure(`${output} is there already`, 'Remove it, or name another with --output.');
  const endpoint = new Endpoint(url, subject.route, { key: keyOf(variable), seconds: secondsOf(args.flags) });
  const journal = new Journal(`${output}.progress`, url.href);

  const { most } = experimentsOf(validRequests(subject.route.api, model, OUTPUT_LIMITS[0]), subject);
  stderr.line(
    `This sends at most ${most} made-up requests to ${printable(url.origin + url.pathname)}, not counting retries.`,
  );
  stderr.line('Each asks for as few output tokens as the model allows. If you stop, the same command carries on.');
  stderr.flush();
  if (!yes && !(await isAgreed())) return Exit.failed;

  let sent = 0;
  const send: Send = async ({ json }) => {
    const known = journal.get(json);
    if (known) return known;
    stderr.progress(`Request ${++sent} of at most ${most}`);
    const outcome = await endpoint.send(json);
    journal.add(json, outcome);
    return outcome;
  };
  const { trials, limits } = experimentsOf(await acceptedRequests(subject, send), subject);
  const observations: Observation[] = [];
  for (const trial of trials) observations.push(await runTrial(trial, send));
  for (const limit of limits) observations.push(await findLimit(limit, send));

  const table = tableOf(observations, subject, new Date().toISOString().slice(0, 7));
  writeFileSync(output, `${JSON.stringify(table, undefined, 2)}\n`, { flag: 'wx' });
  journal.remove();
  printWaivers(table);
  printObservations(observations, subject);
  stdout.line(
    `Sent ${count(sent, 'request')}, and wrote ${count(table.rows?.length ?? 0, 'row')} to ${printable(output)}.`,
  );
  stdout.line(`To use it: toolvet check FILE --table ${printable(output)} --provider ${subject.name}`);
  return Exit.clean;
};
