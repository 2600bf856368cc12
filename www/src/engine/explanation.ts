import { type Explanation, explain, type Target } from 'toolvet';
import { type Issue, placed } from './issues.js';
import { Passage, type Selection } from './passage.js';

/** A rule behind an error, with its places in the text. Those that the error names come first. */
export interface Cause extends Omit<Explanation, 'findings'> {
  issues: Issue[];
}

/** The error may have come from another provider than the one that is chosen. */
export function explanation(message: string, request: string | undefined, target: Target): Explanation[] {
  const isKnown = (explanations: Explanation[]) => explanations.some(({ knownWording }) => knownWording);
  const forTarget = explain(message, request, target);
  if (isKnown(forTarget)) return forTarget;
  const forAnyone = explain(message, request, { strict: target.strict, tables: target.tables });
  return isKnown(forAnyone) ? forAnyone : forTarget;
}

/** @param selection The request that was refused, if the text holds one. */
export async function placedExplanation(
  message: string,
  selection: Selection | undefined,
  target: Target,
): Promise<Cause[]> {
  const passage = selection && (await Passage.of(selection));
  return explanation(message, passage?.json, target).map(({ findings, ...cause }) => ({
    ...cause,
    issues: passage ? placed(passage, findings).issues : [],
  }));
}
