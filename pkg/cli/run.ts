// What `check` and `fix` share: going through the inputs, passing over what is unrelated, and keeping count.
import type { Report } from '../generated/types.js';
import type { Config, Plan } from './config/config.js';
import { Exit, Failure, reasonOf } from './failure.js';
import type { Document, Input } from './input/input.js';
import { Checked } from './report/checked.js';
import { emptySummary, type Reporter, type Summary } from './report/reporter.js';
import { printFailure, stderr, stdout } from './terminal/output.js';
import { count, printable } from './terminal/text.js';
import { planFor, vet } from './vet.js';

const PROGRESS_MS = 100;

/** Tells a broken file of tools from a template, or from a fixture that is broken on purpose. */
const MENTIONS_TOOLS =
  /\b(?:input_?[sS]chema|tool_calls|tool_call_id|tool_use|toolSpec|function_?[dD]eclarations|endpointUrl)\b|"(?:tools|parameters|role)"\s*:/;

/** What a command does with the documents of one input. */
export interface Pass {
  /** Called for every document in order, with a report if it is one to work on. It gives what is left to report. */
  visit(document: Document, work?: { report: Report; plan: Plan }): { document: Document; report: Report } | undefined;
  /** Called after the last document, unless the input could not be read. */
  finish?(): void;
  /** Called in any case. */
  close?(): void;
}

export class Run {
  readonly summary: Summary;
  readonly #config: Config;
  readonly #reporter: Reporter;

  constructor(config: Config, reporter: Reporter) {
    this.#config = config;
    this.#reporter = reporter;
    this.summary = emptySummary();
  }

  /** Goes through the inputs, and ends the report. */
  async over(inputs: Input[], passFor: (input: Input) => Pass): Promise<Exit> {
    const { summary } = this;
    for (const input of inputs) {
      if (input.path && this.#config.ignores(input.path) && !input.isStdin) {
        summary.ignoredFiles++;
        continue;
      }
      let pass: Pass | undefined;
      try {
        pass = passFor(input);
        await this.#read(input, pass);
      } catch (error) {
        this.#fail(input.name, error);
      } finally {
        pass?.close?.();
      }
    }
    if (summary.files === 0 && summary.failures.length === 0) this.#fail(undefined, nothingChecked(summary));

    const { maxWarnings } = this.#config;
    const hasTooMany = summary.warnings > maxWarnings;
    const exit =
      summary.failures.length > 0 ? Exit.failed : summary.errors > 0 || hasTooMany ? Exit.faulty : Exit.clean;
    this.#reporter.end(summary, exit);
    if (hasTooMany)
      printFailure(new Failure(`${count(summary.warnings, 'warning')}, where the most allowed is ${maxWarnings}`));
    return exit;
  }

  async #read(input: Input, pass: Pass): Promise<void> {
    const { summary } = this;
    let [checked, shownAt] = [0, Date.now()];
    let [plan, firstUnrelated, unrelated]: [Plan?, Checked?, number?] = [];
    for (const document of await unlessUnrelated(input)) {
      plan ??= planFor(this.#config, input, document);
      const report = document.isBlank ? undefined : vet(document, plan);
      const isWanted = report !== undefined && isRelated(input, document, report);
      const left = pass.visit(document, isWanted && report ? { report, plan } : undefined);
      if (left) this.#add(new Checked(input, left.document, left.report, plan));
      if (isWanted) checked++;
      else if (report) {
        firstUnrelated ??= new Checked(input, document, report, plan);
        unrelated = (unrelated ?? 0) + 1;
      }
      if (document.isLine && Date.now() - shownAt > PROGRESS_MS) {
        stdout.flush();
        stderr.progress(`${printable(input.name).slice(-50)}: ${count(document.firstLine, 'line')}`);
        shownAt = Date.now();
      }
      // Nobody reads the rest, and it cannot make the outcome better.
      if (stdout.isClosed && summary.errors > 0 && !pass.finish) break;
    }
    pass.finish?.();

    if (checked > 0) {
      summary.files++;
      summary.unrelatedDocuments += unrelated ?? 0;
    } else if (input.origin !== 'named') {
      summary[firstUnrelated?.report.kind === 'schema' ? 'bareSchemas' : 'unrelatedFiles']++;
    } else if (firstUnrelated) this.#add(firstUnrelated);
    else throw new Failure('it is empty');
  }

  #add(checked: Checked): void {
    const { summary } = this;
    const { input, report } = checked;
    for (const { severity, fix } of report.findings) {
      summary[severity === 'advice' ? 'advice' : (`${severity}s` as const)]++;
      if (fix && input.file) summary[fix.safe ? 'safeFixes' : 'unsafeFixes']++;
    }
    for (const provider of report.kind === 'unknown' ? [] : report.providers) summary.providers.add(provider);
    if (report.kind === 'unknown' && report.findings[0]?.rule !== 'invalid-json') {
      // Even with its rule turned off, an input that was not checked must not pass.
      if (report.findings.length === 0) throw new Failure('it holds no request, tools, schema or messages');
      summary.failures.push({ file: input.name, message: report.findings[0]?.message ?? '' });
    }
    this.#reporter.add(checked);
  }

  #fail(file: string | undefined, error: unknown): void {
    this.summary.failures.push({ file, message: reasonOf(error) });
    printFailure(error, file);
  }
}

/** The documents of an input. One that was not named and is not text has none. */
async function unlessUnrelated(input: Input): Promise<Iterable<Document>> {
  try {
    return await input.open();
  } catch (error) {
    if (input.origin === 'named' || !(error instanceof Failure)) throw error;
    printFailure(new Failure(`passed over, as ${error.message}`), input.name, 'warning');
    return [];
  }
}

function isRelated({ origin }: Input, { source }: Document, { kind, findings }: Report): boolean {
  // Most of a project's JSON Schemas describe its config or its data, and `fix` must not touch those.
  if (kind !== 'unknown') return kind !== 'schema' || origin !== 'folder';
  const isUnreadable = findings.some(({ rule }) => rule === 'invalid-json' || rule === 'oversized-input');
  return isUnreadable && (origin === 'named' || MENTIONS_TOOLS.test(source.text));
}

function nothingChecked({ unrelatedFiles, bareSchemas, ignoredFiles }: Summary): Failure {
  const causes = [
    unrelatedFiles > 0 && `${count(unrelatedFiles, 'file holds', 'files hold')} no request, tools or messages`,
    bareSchemas > 0 &&
      `${count(bareSchemas, 'file is a bare JSON Schema', 'files are bare JSON Schemas')}, which a name or a glob would include`,
    ignoredFiles > 0 && `the config ignores ${count(ignoredFiles, 'file')}`,
  ].filter(Boolean);
  return new Failure(
    `nothing was checked: ${causes.join('; ') || 'there is no JSON, YAML or JSONL file that Git does not ignore'}`,
  );
}
