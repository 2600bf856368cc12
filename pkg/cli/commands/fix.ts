import type { JsonPatch } from '../../core/types.js';
import { MAX_BYTES } from '../../generated/catalog.js';
import type { Change } from '../../generated/types.js';
import { indented } from '../../source/indent.js';
import { JsonSource } from '../../source/json.js';
import type { Command, Flags } from '../arguments.js';
import { Config } from '../config/config.js';
import { Exit, Failure } from '../failure.js';
import { generatedDocument } from '../input/documents.js';
import { findInputs } from '../input/find.js';
import type { Document, Input, Passage } from '../input/input.js';
import { leadsOutOf } from '../input/paths.js';
import { Rewrite } from '../input/rewrite.js';
import type { TextFile } from '../input/text-file.js';
import { printChange } from '../report/changes.js';
import type { Checked } from '../report/checked.js';
import { type Reporter, reporterFor } from '../report/reporter.js';
import { type Pass, Run } from '../run.js';
import { printFailure, stderr, stdout } from '../terminal/output.js';
import { count, printable, printableJson } from '../terminal/text.js';
import { repair, type Vetter } from '../vet.js';

const UNWRITABLE = 'toolvet cannot write repairs into text of this kind';

/** Where the passages of a repaired input go. */
interface Sink extends Omit<Pass, 'visit'> {
  /** @param repaired The documents of `text`, if it was read again. */
  add(passage: Passage, text: string, repaired?: Document[]): void;
}

function inPlace(file: TextFile, path: string): Sink {
  const rewrite = new Rewrite(path);
  let isFirst = true;
  return {
    add(passage, text) {
      if (isFirst) rewrite.add(file.mark, { isChanged: false });
      isFirst = false;
      rewrite.add(file.encode(text), { isChanged: text !== passage.text });
    },
    finish: () => rewrite.commit(),
    close: () => rewrite.close(),
  };
}

function toStandardOutput(file: TextFile): Sink {
  let isFirst = true;
  return {
    add(_, text) {
      if (isFirst) stdout.bytes(file.mark);
      isFirst = false;
      stdout.bytes(file.encode(text));
    },
  };
}

/** Checks a file that a symbolic link leads to outside the folder that was given, and writes nothing. */
function checkOnly(input: Input): Pass {
  let hasRepairs = false;
  return {
    visit(_, work) {
      hasRepairs ||= work.some(({ report }) => report.findings.some(({ fix }) => fix));
      return work;
    },
    async finish() {
      const refusal = new Failure(
        'not repaired, as it is a link that leads out of the folder',
        'Name it to repair it.',
      );
      if (hasRepairs) printFailure(refusal, input.name, 'warning');
    },
  };
}

function totalOf(made: { changes: number; files: number }, { diff }: Flags): string {
  if (made.changes === 0) return 'Nothing to repair.';
  const total = `${count(made.changes, 'repair')} in ${count(made.files, 'file')}`;
  return diff ? `Would make ${total}. After that:` : `Made ${total}.`;
}

export const fix: Command = async (args) => {
  const { diff, unsafe = false, format } = args.flags;
  const config = await Config.load(args);
  const found = await findInputs(args, config, config.files);
  // The config's `files` may name modules for `check`.
  const inputs = args.operands.length > 0 ? found : found.filter(({ file, path }) => file || !path);
  const Diff = diff && (await import('../report/diff.js')).Diff;
  const onStderr = await reporterFor(format, stderr);
  // Standard output is for the repaired text, if that is not written to its file.
  let reporter = diff || inputs.some(({ isStdin }) => isStdin) ? onStderr : await reporterFor(format, stdout);
  const made = { changes: 0, files: 0 };

  function sinkFor(input: Input, file: TextFile): Sink {
    if (Diff) {
      const printer = new Diff(input.name);
      return {
        add(passage, text, repaired = []) {
          if (text !== passage.text) printer.add(passage, text, repaired);
        },
      };
    }
    return input.path && !input.isStdin ? inPlace(file, input.path) : toStandardOutput(file);
  }

  function passFor(input: Input): Pass {
    const { path, file, root } = input;
    if (path && !file) throw new Failure('a module cannot be repaired', '`toolvet check` says what to change in it.');
    // An input without a file fails as it is opened, and says why.
    if (!file || (path && root && leadsOutOf(root, path))) return checkOnly(input);
    const sink = sinkFor(input, file);
    const repairs: { title: string; changes: Change[] }[] = [];

    function patchOf(checked: Checked): JsonPatch {
      const { document, report, plan } = checked;
      if (!report.findings.some(({ fix }) => fix && (fix.safe || unsafe))) return [];
      const { patch, changes } = repair(document.source.json, plan, unsafe);
      const title = document.isRecord ? `${input.name}:${document.firstLine}` : input.name;
      if (patch.length > 0) repairs.push({ title, changes });
      return patch;
    }

    /** For a syntax that cannot be written, such as a curl command: the file stays, and the JSON is printed. */
    function asJson(passage: Passage, work: Checked[], vetter: Vetter): Checked[] {
      if (!input.isStdin || passage.isLine) sink.add(passage, passage.text);
      if (passage.isLine || inputs.length > 1) {
        const help = 'Given that text alone, `toolvet fix` prints it repaired, as JSON.';
        const isRepairable = work.some(({ report }) => report.findings.some(({ fix }) => fix));
        if (isRepairable) printFailure(new Failure(`not repaired, as ${UNWRITABLE}`, help), input.name, 'warning');
        return work;
      }
      reporter = onStderr;
      stderr.line(`${printable(input.name)}: ${UNWRITABLE}, so the result is printed as JSON.\n`);
      return work.map((checked) => {
        if (checked.document.fault) return checked;
        const before = `${indented(checked.document.source.json)}\n`;
        const after = new JsonSource(before).apply(patchOf(checked));
        if (diff) sink.add({ ...passage, text: before, firstLine: 1 }, after);
        else stdout.write(printableJson(after));
        const { defaults } = checked.document;
        return vetter.vet({ ...generatedDocument(after, { label: 'as JSON' }), defaults });
      });
    }

    return {
      async visit(passage, work, vetter) {
        // A text past the limit was cut short as it was read, so writing it back would lose the rest.
        if (passage.text.length > MAX_BYTES && (work.length > 0 || passage.isLine))
          throw new Failure('it is too large to repair');
        if (!passage.rewrite) return asJson(passage, work, vetter);
        const patchFor = new Map(work.map((checked) => [checked.document, patchOf(checked)]));
        const patches = passage.documents.map((document) => patchFor.get(document) ?? []);
        if (patches.every((patch) => patch.length === 0)) {
          sink.add(passage, passage.text);
          return work;
        }
        const rewritten = passage.rewrite(patches);
        // A line of JSONL has to stay one line.
        const text = passage.isLine ? rewritten.replace(/\r?\n(?!$) */g, ' ') : rewritten;
        const { documents } = await passage.reread(text, passage.firstLine);
        sink.add(passage, text, documents);
        return documents.map((document) => vetter.vet(document));
      },
      async finish() {
        await sink.finish?.();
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
    add(checked) {
      if (!diff) reporter.add(checked);
    },
    end(summary, exit) {
      if (summary.files > 0) stderr.line(totalOf(made, args.flags));
      // A repaired request no longer shows why it was refused.
      reporter.end(made.changes > 0 ? { ...summary, unexplained: 0 } : summary, exit);
    },
  };
  const exit = await new Run(config, withTotal).over(inputs, passFor);
  return diff && made.changes > 0 && exit === Exit.clean ? Exit.faulty : exit;
};
