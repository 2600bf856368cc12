import type { Config } from './config/config.js';
import { Failure } from './failure.js';
import type { Input } from './input/input.js';
import { Checked } from './report/checked.js';
import { printFindings } from './report/pretty.js';
import { printFailure, stderr } from './terminal/output.js';
import { planFor, vet } from './vet.js';

/** The documents of an input, for a command that works on them all. If it cannot be used, says why and gives none. */
export async function readAll(input: Input, config: Config): Promise<Checked[] | undefined> {
  const all: Checked[] = [];
  try {
    for (const document of await input.open()) {
      if (document.isBlank) continue;
      const plan = planFor(config, input, document);
      all.push(new Checked(input, document, vet(document, plan), plan));
    }
    if (all.length === 0) throw new Failure('it is empty');
  } catch (error) {
    printFailure(error, input.name);
    return undefined;
  }
  const unusable = all.find(({ report }) => report.kind === 'unknown');
  if (unusable) printFindings(stderr, unusable, unusable.report.findings);
  return unusable ? undefined : all;
}
