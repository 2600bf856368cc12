// Looks through an input for what a provider's message is about. Most records of a log have nothing to do with it.
import type { Explanation, Finding } from '../generated/types.js';
import { troubleOf } from '../reader/kinds.js';
import type { Answer } from '../reader/types.js';
import type { Options } from './config/config.js';
import { explain } from './core.js';
import { quoteOf } from './report/answer.js';
import type { Checked } from './report/checked.js';

/** What ties a document to the message. Only the documents with the strongest tie are shown. */
const Tie = { none: 0, mayHaveFailed: 1, failed: 2, hasItsFault: 3, gotTheMessage: 4 } as const;

/** A shorter answer, such as "error", could be part of any message. */
const SHORTEST_QUOTE = 16;

/** Without what logs, terminals and SDKs change: case, quotes, escapes and spaces. */
const lettersOf = (text: string) => text.toLowerCase().replace(/\\+[nrt]|[^\p{L}\p{N}]/gu, '');

const isError = ({ severity }: Finding) => severity === 'error';

/** Keeps what it needs of the findings of one rule. */
export interface Places {
  add(checked: Checked, findings: Finding[]): void;
}

export interface Cause<Kept> extends Omit<Explanation, 'findings'> {
  /** Absent if the input does not have the fault. */
  places?: Kept;
}

export class Causes<Kept extends Places> {
  readonly #message: string;
  readonly #letters: string;
  readonly #newPlaces: () => Kept;
  readonly #byWording: Explanation[];
  #tie: number = Tie.none;
  readonly #found = new Map<string, Cause<Kept> & { places: Kept }>();
  #recordsFailures = false;

  constructor(message: string, options: Options, newPlaces: () => Kept) {
    this.#message = message;
    this.#letters = lettersOf(message);
    this.#newPlaces = newPlaces;
    this.#byWording = explain(message, '', options);
  }

  add(checked: Checked): void {
    const { answer, isRecord, source } = checked.document;
    this.#recordsFailures ||= answer !== undefined;
    const isMeant = !isRecord || (answer !== undefined && this.#isQuotedIn(answer));
    const tie = isMeant ? Tie.gotTheMessage : this.#tieOfOther(answer);
    if (tie === Tie.none || tie < this.#tie) return;
    const all = explain(this.#message, source.json, checked.plan.options);
    const faults = all.filter(({ knownWording, findings }) => {
      if (findings.length === 0) return false;
      // Where the wording is known, another fault has to be one that this very request could be refused for.
      return knownWording || this.#byWording.length === 0 || (isMeant && findings.some(isError));
    });
    if (faults.length === 0 && !isMeant) return;
    if (tie > this.#tie) this.#found.clear();
    this.#tie = tie;
    for (const { findings, ...explanation } of faults) {
      const cause = this.#found.get(explanation.rule) ?? { ...explanation, places: this.#newPlaces() };
      cause.places.add(checked, findings);
      this.#found.set(explanation.rule, cause);
    }
  }

  /** Once the input shows one cause, those that it does not have are ruled out. */
  get all(): Cause<Kept>[] {
    // In a log that records failures, a request without one went through.
    const wentThrough = this.#tie === Tie.mayHaveFailed && this.#recordsFailures;
    if (this.#found.size > 0 && !wentThrough) return [...this.#found.values()];
    return this.#byWording.map(({ findings, ...explanation }) => explanation);
  }

  #isQuotedIn(answer: Answer): boolean {
    const words = lettersOf(answer.message ?? '');
    if (words.length >= SHORTEST_QUOTE && this.#letters.includes(words)) return true;
    return this.#letters !== '' && lettersOf(quoteOf(answer)).includes(this.#letters);
  }

  /** The tie of a record that did not get the message, if it turns out to have a fault that fits. */
  #tieOfOther(answer: Answer | undefined): number {
    if (this.#byWording.length > 0) return Tie.hasItsFault;
    if (!answer) return Tie.mayHaveFailed;
    return answer.message || troubleOf(answer) ? Tie.none : Tie.failed;
  }
}
