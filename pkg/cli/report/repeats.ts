// A log has the same fault in many records. It is shown once, and then counted.
import type { Finding } from '../../generated/types.js';
import { kindOfFinding } from '../../reader/kinds.js';
import type { Output } from '../terminal/output.js';
import { count, grouped, printable } from '../terminal/text.js';
import type { Checked } from './checked.js';

const SHOWN_PLACES = 3;

/** Past this many, a new kind of fault is shown every time, so that memory stays bounded. */
const MOST_GROUPS = 10_000;

interface Group {
  heading: string;
  times: number;
  addresses: string[];
}

export class Repeats {
  readonly #groups = new Map<string, Group>();

  /** Counts a fault, and says whether it is the first of its kind. */
  isFirst(key: string, describe: { heading(): string; address(): string }): boolean {
    const known = this.#groups.get(key);
    const group = known ?? { heading: describe.heading(), times: 0, addresses: [] };
    group.times++;
    if (group.addresses.length < SHOWN_PLACES) group.addresses.push(describe.address());
    if (!known && this.#groups.size < MOST_GROUPS) this.#groups.set(key, group);
    return !known;
  }

  /** The faults that came at least `fewest` times, the commonest first. */
  print(output: Output, title: string, fewest: number): void {
    const repeated = [...this.#groups.values()]
      .filter(({ times }) => times >= fewest)
      .sort((a, b) => b.times - a.times);
    if (repeated.length === 0) return;
    output.line(output.paint('strong', title));
    for (const { heading, times, addresses } of repeated) {
      const more = times > addresses.length ? `, and ${grouped(times - addresses.length)} more` : '';
      output.line(`  ${count(times, 'time')}: ${heading}\n    ${printable(addresses.join(', '))}${more}`);
    }
    output.line();
  }
}

/** Those of a document's findings that no earlier record has shown. */
export function unseen(output: Output, checked: Checked, findings: Finding[], repeats: Repeats): Finding[] {
  if (!checked.document.isRecord) return findings;
  return findings.filter((finding) => {
    const { severity, rule, message } = finding;
    return repeats.isFirst(kindOfFinding(finding), {
      heading: () => `${output.paint(severity, `${severity}[${rule}]`)}: ${printable(message)}`,
      address: () => checked.address(finding),
    });
  });
}

export const printRepeats = (output: Output, repeats: Repeats): void =>
  repeats.print(output, 'Shown once, but found more often:', 2);
