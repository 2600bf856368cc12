// A table that changes a provider can look as if it held for a server of the user's, and not do so.
import type { Table } from '../../generated/tables.js';

/** The provider and those that it builds on, as far as the tables say. */
function lineageOf(provider: string, tables: Table[]): Set<string> {
  const lineage = new Set([provider]);
  for (const name of lineage) {
    for (const table of tables.filter((one) => one.provider === name)) {
      if (table.extends) lineage.add(table.extends);
      for (const maker of table.makers ?? []) lineage.add(maker.provider);
    }
  }
  return lineage;
}

/** A warning for each change to a built-in provider that does not reach the user's own among the `checked` ones. */
export function idleChanges(tables: Table[], checked: string[]): string[] {
  const added = tables.filter((table) => table.extends || table.apis);
  const used = added.filter(({ provider }) => checked.includes(provider));
  if (used.length === 0) return [];
  const reached = new Set(checked.flatMap((provider) => [...lineageOf(provider, tables)]));
  return tables.flatMap(({ provider, rules = {} }, index) => {
    if (added.some((table) => table.provider === provider)) return [];
    const subject = `the table for \`${provider}\` had no effect`;
    if (!reached.has(provider)) return `${subject}, as \`${used[0]?.provider}\` does not extend that provider`;
    const heirs = used.filter((heir) => heir.extends === provider && tables.indexOf(heir) > index);
    return heirs.flatMap((heir) =>
      Object.entries(rules)
        .filter(([rule, level]) => level !== 'off' && Object(heir.rules)[rule] === 'off')
        .map(([rule]) => `${subject} on ${rule}, as the later table for \`${heir.provider}\` switches that off`),
    );
  });
}
