// What needs `toolvet/history`. That is several times the size of the checker, so it is loaded on first use.
import type { Target } from 'toolvet';
import type { TranslateOptions, TrimOptions } from 'toolvet/history';
import { indented } from 'toolvet/source';

/** The request for another provider as text, with what was left out and what that provider would still refuse. */
export async function translation(json: string, options: TranslateOptions) {
  const { translate } = await import('toolvet/history');
  const { request, changes, losses, report } = translate(json, { ...options, lossy: true });
  const errors = report.findings.filter(({ severity }) => severity === 'error');
  return { output: indented(request), changes, losses, errors };
}

export async function tokens(json: string, target: Target) {
  const { estimateParts } = await import('toolvet/history');
  return estimateParts(json, target);
}

/** What would go for the conversation to fit a budget. */
export async function cuts(json: string, options: TrimOptions) {
  const { trim } = await import('toolvet/history');
  const { changes, repairs, patch, tokens } = trim(json, options);
  return { changes, repairs, patch, tokens };
}
