// A log has the same fault in many records. It is shown once, and then counted.
import type { Output } from '../terminal/output.js';
import { count, printable } from '../terminal/text.js';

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
      const more = times > addresses.length ? `, and ${times - addresses.length} more` : '';
      output.line(`  ${count(times, 'time')}: ${heading}\n    ${printable(addresses.join(', '))}${more}`);
    }
    output.line();
  }
}
