import { type Command, oneOf } from '../arguments.js';
import { Exit, Failure } from '../failure.js';
import { toJson } from '../report/json.js';
import { needsNoRow, rulesInForce } from '../rules-in-force.js';
import { stdout } from '../terminal/output.js';
import { count } from '../terminal/text.js';

export const rules: Command = async ({ flags, operands }) => {
  const format = oneOf('format', flags.format ?? 'pretty', ['pretty', 'json']);
  if (operands.length > 0)
    throw new Failure('`rules` takes only options', `For one rule: toolvet explain ${operands[0]}`);
  const chosen = (await rulesInForce(flags)).filter((rule) => rule.rows.length > 0 || needsNoRow(rule));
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
