import { type Explanation, hideSecrets, type Target } from 'toolvet';
import { type Answer, troubleOf } from 'toolvet/reader';
import { explanation } from './explanation.js';

/** A recorded answer without secrets, and what it means. */
export interface JudgedAnswer extends Answer {
  cause?: Explanation;
  /** What went wrong, if it is no verdict on the request's body. */
  trouble?: string;
}

export function judgedAnswer(answer: Answer, json: string, target: Target): JudgedAnswer {
  const { status, message } = answer;
  const causes = message ? explanation(message, json, target) : [];
  // Local servers and gateways refuse some requests with a 500, so a known wording comes first.
  const trouble = causes.some(({ knownWording }) => knownWording) ? undefined : troubleOf(answer);
  return { status, message: message && hideSecrets(message), cause: trouble ? undefined : causes[0], trouble };
}
