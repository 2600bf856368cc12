import type { Config } from './config/config.js';
import { Failure } from './failure.js';
import type { Input } from './input/input.js';
import type { Checked } from './report/checked.js';
import { printFindings } from './report/pretty.js';
import { printFailure, stderr } from './terminal/output.js';
import { count } from './terminal/text.js';
import { Vetter } from './vet.js';

/**
 * Hands on each document of an input that can be read, and says whether the input can be used. If not, it prints why.
 *
 * @param passesOver Whether it is enough that some can be read.
 */
export async function readEach(
  input: Input,
  config: Config,
  take: (checked: Checked) => void,
  { passesOver = false } = {},
): Promise<boolean> {
  let [taken, unread] = [0, 0];
  let firstUnread: Checked | undefined;
  try {
    const vetter = new Vetter(config, input);
    for await (const { documents } of input.open(vetter.kindOf)) {
      for (const document of documents) {
        const checked = vetter.vet(document);
        if (checked.report.kind === 'unknown') {
          firstUnread ??= checked;
          unread++;
        } else {
          take(checked);
          taken++;
        }
      }
    }
    if (taken + unread === 0) throw new Failure('it holds no request, tools, schema or messages');
  } catch (error) {
    printFailure(error, input.name);
    return false;
  }
  if (!firstUnread) return true;
  if (passesOver && taken > 0) {
    const place = `${unread > 1 ? 'the first ' : ''}on line ${firstUnread.document.firstLine}`;
    printFailure(`passed over ${count(unread, 'record')} that cannot be read, ${place}`, input.name, 'warning');
    return true;
  }
  printFindings(stderr, firstUnread, firstUnread.report.findings);
  return false;
}

/** The documents of an input, for a command that works on them all. If it cannot be used, says why and gives none. */
export async function readAll(input: Input, config: Config): Promise<Checked[] | undefined> {
  const all: Checked[] = [];
  return (await readEach(input, config, (checked) => all.push(checked))) ? all : undefined;
}
