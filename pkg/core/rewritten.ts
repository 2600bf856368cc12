// What `src/bindings` builds the results of `convert` and `translate` with.
import type { Change, Loss, LossKind, Report, RuleName, Skipped } from '../generated/types.js';

export const newConversion = (json: string, skipped: Skipped[] = []) => ({ json, changes: [], skipped });

export const newTranslation = (json: string | undefined, report: Report) => ({ json, changes: [], losses: [], report });

export function addChange(
  { changes }: { changes: Change[] },
  rule: RuleName,
  message: string,
  pointer: string,
  tool: string | undefined,
  safe: boolean,
): void {
  changes.push(tool === undefined ? { rule, message, pointer, safe } : { rule, message, pointer, tool, safe });
}

export function addLoss(
  { losses }: { losses: Loss[] },
  kind: LossKind,
  pointer: string,
  message: string,
  needsLossy: boolean,
): void {
  losses.push({ kind, pointer, message, needsLossy });
}
