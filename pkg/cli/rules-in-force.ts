// The reference of rules, as the user's own tables change it.
import type { Provider, RuleInfo, RuleRow } from '../generated/types.js';
import type { Flags } from './arguments.js';
import { rules as catalog } from './catalog.js';
import { Config } from './config/config.js';
import { describeTables, ownRows } from './core.js';

/** A rule with some of its rows. A row of the user's need not have evidence. */
export interface RuleInForce extends Omit<RuleInfo, 'rows'> {
  rows: (Omit<RuleRow, 'evidence'> & Partial<Pick<RuleRow, 'evidence'>>)[];
}

/** Whether a rule is toolvet's own, and so holds everywhere without a row. */
export const needsNoRow = ({ name }: RuleInForce): boolean =>
  catalog.some((rule) => rule.name === name && rule.rows.length === 0);

/** Every rule, with the rows of the providers that the flags name, or of all. Of a config, only the tables count. */
export async function rulesInForce({ provider, table, config }: Flags): Promise<RuleInForce[]> {
  const loaded = await Config.load({ flags: { provider, table, config } });
  const { tables = [], provider: chosen = [] } = loaded.plan(undefined).options;
  const isNamed = (name: Provider) => !provider || [chosen].flat().includes(name);
  const changed = tables.length > 0 ? describeTables(tables).map(({ name }) => name) : [];
  const own = tables.length > 0 ? ownRows(tables).filter((row) => isNamed(row.provider)) : [];

  return catalog.map((rule) => {
    const builtIn = rule.rows
      .map((row) => ({ ...row, providers: row.providers.filter((name) => !changed.includes(name)) }))
      .filter(({ providers }) => providers.some(isNamed));
    const added = own
      .filter((row) => row.rule === rule.name)
      .map(({ provider, severity, settings, isConditional, evidence }) => ({
        providers: [provider],
        severity,
        settings: settings === '{}' ? '' : settings,
        when: isConditional ? 'in some cases' : '',
        evidence,
      }));
    return { ...rule, rows: [...builtIn, ...added] };
  });
}
