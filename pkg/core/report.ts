// What `src/bindings/report.rs` builds a report with.
import type { Api, Finding, InputKind, Provider, Report } from '../generated/types.js';

export function newReport(
  ok: boolean,
  findings: Finding[] | undefined,
  kind: InputKind,
  api: Api | undefined,
  model: string | undefined,
): Report {
  const report: Omit<Report, 'providers'> = { ok, findings: findings ?? [], unchecked: [], kind };
  if (api !== undefined) report.api = api;
  if (model !== undefined) report.model = model;
  const whole = report as Report;
  whole.providers = [];
  return whole;
}

export function addProvider(report: Report, provider: Provider): void {
  report.providers.push(provider);
}

export function addUnchecked(report: Report, pointer: string, reason: string, needsValidator: boolean): void {
  report.unchecked.push(needsValidator ? { pointer, reason, needsValidator } : { pointer, reason });
}
