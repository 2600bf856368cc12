// The sentences that several formats share.
import { hideSecrets } from '../../core/secrets.js';
import { providers } from '../../generated/catalog.js';
import type { Finding, Provider } from '../../generated/types.js';
import type { Output } from '../terminal/output.js';
import { count, grouped, printable } from '../terminal/text.js';
import type { Summary } from './reporter.js';

const SHOWN_UNCHECKED = 5;

/** In the order of reports. */
const titles = new Map(providers.map(({ name, title }) => [name, title]));

/** Makes the providers of the user's tables known. */
export function addTitles(own: readonly { name: Provider; title: string }[]): void {
  for (const { name, title } of own) titles.set(name, printable(title));
}

export const titleOf = (provider: Provider): string => titles.get(provider) ?? provider;

/** "A, B and C". */
const listed = (items: readonly string[]): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');

export function titlesOf(names: Iterable<Provider>): string {
  const wanted = [...names];
  return listed([...titles.keys()].filter((name) => wanted.includes(name)).map(titleOf));
}

/** "tool find_book, at /tools/0/name". */
export const placeOf = ({ tool, pointer }: Pick<Finding, 'tool' | 'pointer'>): string =>
  hideSecrets([tool !== undefined && `tool ${tool}`, pointer !== '' && `at ${pointer}`].filter(Boolean).join(', '));

/** A finding as plain lines, for the formats that show no code. */
export function linesOf({ message, help, tool, pointer, providers, client, related = [], fix }: Finding): string[] {
  return [
    message,
    placeOf({ tool, pointer }),
    ...related.map((place) =>
      place.pointer === pointer ? place.label : `${place.label}: ${hideSecrets(place.pointer)}`,
    ),
    providers.length > 0 ? `affects: ${titlesOf(providers)}${client ? ` (in ${client})` : ''}` : '',
    help ? `help: ${help}` : '',
    fix ? `${fix.safe ? 'fix' : 'unsafe fix'}: ${fix.title}` : '',
  ].filter(Boolean);
}

/** The parts that no verdict covers, as a sentence and the first few places. */
export function uncheckedLines({ unchecked, firstUnchecked }: Summary): string[] {
  if (unchecked === 0) return [];
  const shown = firstUnchecked.slice(0, SHOWN_UNCHECKED);
  const lines = shown.map(({ address, pointer, reason }) => `  ${address}: ${reason}${pointer && ` (at ${pointer})`}`);
  if (unchecked > shown.length) lines.push(`  and ${unchecked - shown.length} more, which --format json lists`);
  return [`Left ${count(unchecked, 'part')} unchecked:`, ...lines];
}

/** The last lines of a report for people. */
export function printSummary(output: Output, summary: Summary): void {
  const { files, servers, failures, errors, warnings, advice, safeFixes, unsafeFixes, providers } = summary;
  if (files + servers === 0) return;
  const found = [
    errors > 0 && output.paint('error', count(errors, 'error')),
    warnings > 0 && output.paint('warning', count(warnings, 'warning')),
    advice > 0 && output.paint('advice', count(advice, 'piece of advice', 'pieces of advice')),
  ].filter((part) => part !== false);
  const { unexplained } = summary;
  const refused = `, ${found.length > 0 ? 'and' : 'but'} ${output.paint('warning', count(unexplained, 'recorded refusal'))} that toolvet cannot explain`;
  const targets = providers.size > 0 ? ` for ${titlesOf(providers)}` : '';
  output.line(
    `Checked ${servers > 0 ? count(servers, 'server') : count(files, 'file')}${targets}: ${listed(found) || output.paint(unexplained > 0 ? 'strong' : 'good', 'no findings')}${unexplained > 0 ? refused : ''}.`,
  );

  for (const line of uncheckedLines(summary)) output.line(printable(line));

  const { unrelatedFiles, unrelatedDocuments, bareSchemas, ignoredFiles } = summary;
  const parts = [
    unrelatedFiles > 0 && count(unrelatedFiles, 'unrelated file'),
    unrelatedDocuments > 0 && count(unrelatedDocuments, 'unrelated line or document', 'unrelated lines or documents'),
    bareSchemas > 0 &&
      count(bareSchemas, 'bare JSON Schema (name it to check it)', 'bare JSON Schemas (name them to check them)'),
    ignoredFiles > 0 && count(ignoredFiles, 'ignored file'),
  ].filter((part) => part !== false);
  if (parts.length > 0) output.line(`Passed over ${listed(parts)}.`);
  if (failures.length > 0)
    output.line(`${output.paint('error', 'Could not check')} ${count(failures.length, 'input')}.`);
  if (safeFixes > 0)
    output.line(
      `\`toolvet fix\` can repair ${grouped(safeFixes)}${unsafeFixes > 0 ? `, and with --unsafe ${grouped(unsafeFixes)} more` : ''}.`,
    );
  else if (unsafeFixes > 0) output.line(`\`toolvet fix --unsafe\` can repair ${grouped(unsafeFixes)}.`);
}
