// From what a probe observed to a table, and to where a built-in table disagrees.
import type { Table, TableRow } from '../../generated/tables.js';
import type { Api, Finding, Provider, Route, Severity } from '../../generated/types.js';
import { check } from '../core.js';
import type { Observation } from './experiments.js';
import type { Body } from './requests.js';
import type { Claim, Trial } from './trials.js';

/** What was probed. */
export interface Subject {
  /** The name that the table gives the provider. */
  name: string;
  /** The provider that the table builds on. */
  base: string;
  url: URL;
  route: Route & { api: Api };
  model: string;
}

const headOf = ({ name, route }: Subject, base = 'compatible'): Table => ({
  version: 1,
  provider: name,
  extends: base,
  apis: [route.api],
});

/** What `check` finds in a request: under a table if one is given, and else for the URL's provider. */
function findingsOf(body: Body, { route, model }: Subject, table?: Table): Finding[] {
  const provider = (table?.provider ?? route.provider) as Provider;
  return check(body.json, { provider, api: route.api, model, tables: table && [table] }).findings;
}

/** The gravest of those findings that are of the claim's rule. */
function severityOf(body: Body, { rule }: Claim, subject: Subject, table?: Table): Severity | undefined {
  const findings = findingsOf(body, subject, table);
  const severities = findings.filter((finding) => finding.rule === rule).map(({ severity }) => severity);
  return severities.includes('error') ? 'error' : severities[0];
}

/** Whether a trial has its fault in this API's shape. One about `strict` does not where there is no such flag. */
export function applies({ row, twin, faulty }: Trial, subject: Subject): boolean {
  const table = { ...headOf(subject), rows: [{ ...row, severity: 'error' as const }] };
  return severityOf(faulty, row, subject, table) === 'error' && severityOf(twin, row, subject, table) !== 'error';
}

/** The levels that keep the table from refusing a request that the server took. A warning refuses none, so it stays. */
function waiversOf(observations: Observation[], subject: Subject): Table['rules'] {
  const rules: Record<string, 'off' | 'warning'> = {};
  for (const { row, accepted } of observations) {
    if (!accepted) continue;
    for (const { rule, severity } of findingsOf(accepted, subject, headOf(subject, subject.base))) {
      if (severity !== 'error') continue;
      // A provider's rule may cover more than this one trial did, so it still warns.
      if (subject.base === 'compatible' && rule === row.rule) rules[rule] = 'off';
      else rules[rule] ??= 'warning';
    }
  }
  return rules;
}

export function tableOf(observations: Observation[], subject: Subject, date: string): Table {
  const { base, url, model } = subject;
  const head = {
    ...headOf(subject, base),
    description: `What a probe with the model ${model} showed.`,
    hosts: [url.host],
  };
  const rules = waiversOf(observations, subject);
  const evidence = { probe: { kind: 'recording' as const, source: url.origin + url.pathname, date } };
  const rows: TableRow[] = [];
  for (const { row, refused } of observations) {
    if (!refused) continue;
    const own = rows.filter(({ rule }) => rule === row.rule);
    // A strict schema is a tool's schema too, so its fault may have its row already.
    if (
      own.length > 0 &&
      severityOf(refused.body, row, subject, { ...headOf(subject), evidence, rules, rows: own }) === 'error'
    )
      continue;
    const id = `${row.rule}-${own.length + 1}`;
    rows.push({ id, ...row, severity: 'error', evidence: 'probe', says: refused.message ? [refused.message] : [] });
  }
  return { ...head, evidence, rules, rows };
}

/** Where the table of the URL's provider says otherwise, each as a sentence. */
export function disagreements(observations: Observation[], subject: Subject): string[] {
  const { route, model } = subject;
  return observations.flatMap(({ title, row, accepted, refused }) => {
    if (accepted && severityOf(accepted, row, subject) === 'error')
      return [`${title}: the server takes what the table refuses (${row.rule})`];
    if (!refused || !check(refused.body.json, { provider: route.provider, api: route.api, model }).ok) return [];
    const verdict = severityOf(refused.body, row, subject) ? 'only warns' : 'has no row';
    return [`${title}: the server refuses it, and the table ${verdict} (${row.rule})`];
  });
}
