import type { Provider, RuleInfo } from '../../generated/types.js';
import { type Command, oneOf } from '../arguments.js';
import { rules as catalog } from '../catalog.js';
import { Config } from '../config/config.js';
import { Exit, Failure } from '../failure.js';
import { toJson } from '../report/json.js';
import { stdout } from '../terminal/output.js';
import { count } from '../terminal/text.js';

/** A rule with only the rows of some providers, or of all if there are none. */
export const narrowed = (rule: RuleInfo, to: readonly Provider[]): RuleInfo => ({
  ...rule,
  rows: rule.rows.filter(({ providers }) => to.length === 0 || providers.some((provider) => to.includes(provider))),
});

/** The providers that the flags name. The config's do not count, since the reference is the same in every project. */
export async function namedProviders(provider: string[] | undefined): Promise<Provider[]> {
  const config = await Config.load({ flags: { provider, config: false } });
  return [config.plan(undefined).options.provider ?? []].flat();
}

export const rules: Command = async ({ flags, operands }) => {
  const format = oneOf('format', flags.format ?? 'pretty', ['pretty', 'json']);
  if (operands.length > 0)
    throw new Failure('`rules` takes only options', `For one rule: toolvet explain ${operands[0]}`);
  const providers = await namedProviders(flags.provider);
  // The rules without rows are toolvet's own, and hold everywhere.
  const inForce = catalog.filter((rule) => rule.rows.length === 0 || narrowed(rule, providers).rows.length > 0);
  const chosen = inForce.map((rule) => narrowed(rule, providers));
  if (format === 'json') {
    stdout.line(toJson(chosen, 2));
    return Exit.clean;
  }
  const width = Math.max(...chosen.map(({ name }) => name.length));
  for (const family of new Set(chosen.map((rule) => rule.family))) {
    stdout.line(stdout.paint('strong', family));
    for (const { name, summary, rows } of chosen.filter((rule) => rule.family === family)) {
      const gravest =
        (['error', 'warning', 'advice'] as const).find((level) => rows.some(({ severity }) => severity === level)) ??
        'error';
      stdout.line(`  ${name.padEnd(width)}  ${stdout.paint(gravest, gravest.padEnd(7))}  ${summary}`);
    }
    stdout.line();
  }
  stdout.line(`${count(chosen.length, 'rule')}, each with its gravest severity. \`toolvet explain RULE\` says more.`);
  return Exit.clean;
};
