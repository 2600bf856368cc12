// The provider's answer that a log has beside a request.
import { hideSecrets } from '../../core/secrets.js';
import type { RuleName } from '../../generated/types.js';
import { troubleOf } from '../../reader/kinds.js';
import type { Answer } from '../../reader/types.js';
import { explain } from '../core.js';
import type { Checked } from './checked.js';

const LONGEST_MESSAGE = 400;

/** An answer without secrets, and what it means. */
export interface JudgedAnswer extends Answer {
  /** The rule that gives its words, if there is one. */
  rule?: RuleName;
  /** Whether the request has a finding of that rule. */
  isFound: boolean;
  /** What went wrong, if it is no verdict on the request's body. */
  trouble?: string;
}

/** The summary and the report each ask, and searching every table's wordings costs more than the check. */
const judged = new WeakMap<Checked, JudgedAnswer>();

export function answerOf(checked: Checked): JudgedAnswer | undefined {
  const { answer } = checked.document;
  if (answer && !judged.has(checked)) judged.set(checked, judge(answer, checked));
  return judged.get(checked);
}

function judge(answer: Answer, { report, plan }: Checked): JudgedAnswer {
  const explanations = answer.message ? explain(answer.message, '', { tables: plan.options.tables }) : [];
  const rules = explanations.map(({ rule }) => rule);
  const found = rules.find((rule) => report.findings.some((finding) => finding.rule === rule));
  const message = answer.message && hideSecrets(answer.message);
  return {
    status: answer.status,
    message: message && message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}…` : message,
    rule: found ?? rules[0],
    isFound: found !== undefined,
    // Local servers and gateways refuse some requests with a 500, so a known wording comes first.
    trouble: rules.length > 0 ? undefined : troubleOf(answer),
  };
}

/** Whether the provider refused a request in which toolvet finds nothing to blame. */
export function isUnexplained(checked: Checked): boolean {
  const answer = checked.report.ok ? answerOf(checked) : undefined;
  return answer !== undefined && !answer.isFound && !answer.trouble;
}

/** The status and the words, as an SDK prints them. */
export const quoteOf = ({ status, message }: Answer): string =>
  [status, message?.replace(/\s*\n\s*/g, ' ')].filter(Boolean).join(' ');

/** What an answer means, as a sentence. */
export function meaningOf({ message, rule, isFound }: JudgedAnswer): string {
  if (!message) return 'the record has only the status, and no message';
  if (!rule) return 'no rule is known to give this message';
  return isFound
    ? `this is how it words ${rule}`
    : `this is how it words ${rule}, which the logged request does not show`;
}
