import { MAX_BYTES } from '../../generated/catalog.js';
import type { Change } from '../../generated/types.js';
import type { Command } from '../arguments.js';
import { Config } from '../config/config.js';
import { Exit, Failure } from '../failure.js';
import { findInputs } from '../input/find.js';
import type { Document, Input } from '../input/input.js';
import { Rewrite } from '../input/rewrite.js';
import { printChange } from '../report/changes.js';
import { type Reporter, reporterFor } from '../report/reporter.js';
import { type Pass, Run } from '../run.js';
import { stderr, stdout } from '../terminal/output.js';
import { count, printable } from '../terminal/text.js';
import { repair, vet } from '../vet.js';

/** Where the documents of a repaired input go. */
interface Sink extends Omit<Pass, 'visit'> {
  add(document: Document, text: string): void;
}

/** A sink that takes bytes, in the input's own encoding. */
function encoding({ file }: Input, write: (bytes: Uint8Array, isChanged: boolean) => void): Sink['add'] {
  let isFirst = true;
  return ({ source }, text) => {
    if (!file) return;
    if (isFirst) write(file.mark, false);
    isFirst = false;
    write(file.encode(text), text !== source.text);
  };
}

function inPlace(input: Input, path: string): Sink {
  const rewrite = new Rewrite(path);
  const add = encoding(input, (bytes, isChanged) => rewrite.add(bytes, isChanged));
  return { add, finish: () => rewrite.commit(), close: () => rewrite.discard() };
}

export const fix: Command = async (args) => {
  const { diff, unsafe = false, format } = args.flags;
  const config = await Config.load(args);
  const found = await findInputs(args, config, config.files);
  // The config's `files` may name modules for `check`.
  const inputs = args.operands.length > 0 ? found : found.filter(({ file, path }) => file || !path);
  const Diff = diff && (await import('../report/diff.js')).Diff;
  const reporter = await reporterFor(format, diff || inputs.some(({ isStdin }) => isStdin) ? stderr : stdout);
  const made = { changes: 0, files: 0 };

  function sinkFor(input: Input): Sink {
    if (Diff) {
      const printer = new Diff(stdout, input.name);
      return {
        add: ({ source, firstLine }, text) => text !== source.text && printer.add(source.text, text, firstLine),
      };
    }
    return input.path && !input.isStdin
      ? inPlace(input, input.path)
      : { add: encoding(input, (bytes) => stdout.bytes(bytes)) };
  }

  function passFor(input: Input): Pass {
    if (input.path && !input.file)
      throw new Failure('a module cannot be repaired', '`toolvet check` says what to change in it.');
    const sink = sinkFor(input);
    const repairs: { title: string; changes: Change[] }[] = [];
    let growth = 0;
    return {
      visit(document, work) {
        const { source, isLine, firstLine } = document;
        // Such a text was cut short when it was read.
        if (source.text.length > MAX_BYTES && (work || isLine)) throw new Failure('it is too large to repair');
        const isRepairable = work?.report.findings.some(({ fix }) => fix && (fix.safe || unsafe));
        const repaired = work && isRepairable ? repair(source.json, work.plan, unsafe) : undefined;
        let text = repaired?.patch.length ? source.apply(repaired.patch) : source.text;
        if (isLine && repaired) text = text.replace(/\r?\n(?!$) */g, ' ');
        sink.add(document, text);
        const moved = { ...document, firstLine: firstLine + growth };
        if (!work || !repaired?.patch.length) return work && { document: moved, report: work.report };
        repairs.push({ title: isLine ? `${input.name}:${firstLine}` : input.name, changes: repaired.changes });
        if (!isLine) growth += text.split('\n').length - source.text.split('\n').length;
        const after = { ...moved, source: document.reread(text) };
        return { document: after, report: vet(after, work.plan) };
      },
      finish() {
        sink.finish?.();
        for (const { title, changes } of repairs) {
          stderr.line(stderr.paint('strong', printable(title)));
          for (const change of changes) printChange(stderr, diff ? 'would fix' : 'fixed', change);
          stderr.line();
          made.changes += changes.length;
        }
        if (repairs.length > 0) made.files++;
      },
      close: sink.close,
    };
  }

  const withTotal: Reporter = {
    // What a diff would leave is at lines that the file does not have yet, so it is only counted.
    add: (checked) => diff || reporter.add(checked),
    end(summary, exit) {
      const total = `${count(made.changes, 'repair')} in ${count(made.files, 'file')}`;
      if (summary.files > 0)
        stderr.line(
          made.changes === 0 ? 'Nothing to repair.' : diff ? `Would make ${total}. After that:` : `Made ${total}.`,
        );
      reporter.end(summary, exit);
    },
  };
  const exit = await new Run(config, withTotal).over(inputs, passFor);
  return diff && made.changes > 0 && exit === Exit.clean ? Exit.faulty : exit;
};
