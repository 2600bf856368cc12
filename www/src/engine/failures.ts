// Sorts the requests of a log by how they failed.
import { check, type RuleName } from 'toolvet';
import { type Entry, kindOfAnswer, kindOfFinding, type Reading } from 'toolvet/reader';
import { borrowing, type Document, type Settings, targetOf } from '../settings.js';
import { type JudgedAnswer, judgedAnswer } from './answer.js';
import { Passage } from './passage.js';

/** The most pressing first. A request is `faulty` if it has an error and no recorded refusal. */
const SORTS = ['refused', 'faulty', 'unread', 'trouble'] as const;

export interface FailureKind {
  sort: (typeof SORTS)[number];
  /** Without secrets. */
  title: string;
  rule?: RuleName;
  /** The indexes of its requests, in order. */
  requests: number[];
}

type Description = Omit<FailureKind, 'requests'>;

function descriptionOf({ status, message, cause, trouble }: JudgedAnswer): Description {
  if (trouble) return { sort: 'trouble', title: trouble };
  const title = [status, message ?? 'without a message'].filter(Boolean).join(' ');
  return { sort: 'refused', title, rule: cause?.knownWording ? cause.rule : undefined };
}

function kindsOf(entries: Entry[], settings: Settings): FailureKind[] {
  const kinds = new Map<string, FailureKind>();
  const answers = new Map<string, Description>();

  function add(index: number, key: string, description: Description): void {
    const kind = kinds.get(key) ?? { ...description, requests: [] };
    if (kind.requests.at(-1) !== index) kind.requests.push(index);
    kinds.set(key, kind);
  }

  for (const [index, { source, target, answer, fault }] of entries.entries()) {
    if (fault) {
      add(index, 'unread', { sort: 'unread', title: 'cut off or unreadable' });
      continue;
    }
    const options = targetOf(borrowing(target, settings));
    if (answer) {
      const key = kindOfAnswer(answer);
      const description = answers.get(key) ?? descriptionOf(judgedAnswer(answer, source.json, options));
      answers.set(key, description);
      add(index, description.sort === 'trouble' ? description.title : key, description);
      // Without words, only the request's errors tell one refusal from another.
      if (description.sort === 'refused' && answer.message) continue;
    }
    for (const finding of check(source.json, options).findings) {
      const { severity, message: title, rule } = finding;
      if (severity === 'error') add(index, kindOfFinding(finding), { sort: 'faulty', title, rule });
    }
  }
  const rank = ({ sort }: FailureKind) => SORTS.indexOf(sort);
  return [...kinds.values()].sort((a, b) => rank(a) - rank(b) || b.requests.length - a.requests.length);
}

/** Stepping through a log changes neither its text nor its settings. */
let latest: { reading: Reading; settings: string; kinds: FailureKind[] } | undefined;

/** The kinds of failure in a text of several requests, the commonest of each sort first. */
export async function failureKinds({ text, settings }: Document): Promise<FailureKind[]> {
  const { reading } = await Passage.of({ text, index: 0 });
  if (reading.entries.length < 2) return [];
  const key = JSON.stringify(settings);
  if (latest?.reading !== reading || latest.settings !== key)
    latest = { reading, settings: key, kinds: kindsOf(reading.entries, settings) };
  return latest.kinds;
}
