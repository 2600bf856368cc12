import type { Finding, Provider, ToolOutline } from 'toolvet';
import { count } from '../words.js';
import { nearest } from './nearest.js';

/** How something fares with one provider. */
export interface Tally {
  error: number;
  warning: number;
}

export const gradeOf = ({ error, warning }: Tally) => (error > 0 ? 'error' : warning > 0 ? 'warning' : 'ok');

export const inWords = ({ error, warning }: Tally): string =>
  error > 0 ? count(error, 'error') : warning > 0 ? count(warning, 'warning') : 'no faults';

/** Counts findings for each provider: in all, and in each tool. */
export function tally(findings: Finding[], providers: Provider[], tools: ToolOutline[]) {
  const totals = providers.map((provider) => ({ provider, error: 0, warning: 0 }));
  const rows: Tally[][] = tools.map(() => providers.map(() => ({ error: 0, warning: 0 })));
  const rowAt = new Map(tools.map(({ pointer }, i) => [pointer, rows[i]]));
  for (const { severity, pointer, providers: affected } of findings) {
    if (severity === 'advice') continue;
    const row = nearest(rowAt, pointer);
    for (const column of affected.map((provider) => providers.indexOf(provider))) {
      for (const cell of [totals[column], row?.[column]]) if (cell) cell[severity]++;
    }
  }
  return { totals, rows };
}
