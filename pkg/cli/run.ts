// What `check` and `fix` share: going through the inputs, passing over what is unrelated, and keeping count.
import { hideSecrets } from '../core/secrets.js';
import { TELLTALE_KEYS } from '../generated/keys.js';
import type { Config } from './config/config.js';
import { idleChanges } from './config/idle-tables.js';
import { Exit, Failure, reasonOf } from './failure.js';
import type { Input, Passage } from './input/input.js';
import { NotText } from './input/text-file.js';
import { isUnexplained } from './report/answer.js';
import type { Checked } from './report/checked.js';
import { emptySummary, type Reporter, type Summary } from './report/reporter.js';
import { printFailure, stderr, stdout } from './terminal/output.js';
import { count, printable } from './terminal/text.js';
import { Vetter } from './vet.js';

const PROGRESS_MS = 100;

const COUNTERS = { error: 'errors', warning: 'warnings', advice: 'advice' } as const;

/** A log may have an unchecked part on every line. The rest are only counted. */
const MOST_UNCHECKED = 100;

/** Tells a broken file of tools from a template, or from a fixture that is broken on purpose. */
const MENTIONS_TOOLS = new RegExp(`\\b(?:${TELLTALE_KEYS.join('|')})\\b|"(?:tools|parameters|role)"\\s*:`);

/** What a command does with the documents of one input. */
export interface Pass {
  /** Called for every passage in order, with those of its documents to work on. It gives what is left to report. */
  visit(passage: Passage, work: Checked[], vetter: Vetter): Checked[] | Promise<Checked[]>;
  /** Called after the last passage, unless the input could not be read. */
  finish?(): Promise<void>;
  /** Called in any case. */
  close?(): void;
}

export class Run {
  readonly #summary = emptySummary();
  readonly #config: Config;
  readonly #reporter: Reporter;

  constructor(config: Config, reporter: Reporter) {
    this.#config = config;
    this.#reporter = reporter;
  }

  /** Goes through the inputs, and ends the report. */
  async over(inputs: Input[], passFor: (input: Input) => Pass): Promise<Exit> {
    const summary = this.#summary;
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
        if (error instanceof NotText && input.origin !== 'named') {
          printFailure(`passed over, as ${error.message}`, input.name, 'warning');
          summary.unrelatedFiles++;
        } else this.#fail(input.name, error);
        // The core refuses the options, as it would for every other file.
        if (error instanceof TypeError) break;
      } finally {
        pass?.close?.();
      }
    }
    if (summary.files + summary.servers === 0 && summary.failures.length === 0)
      this.#fail(undefined, nothingChecked(summary));

    const { tables = [] } = this.#config.plan(undefined).options;
    for (const warning of idleChanges(tables, [...summary.providers])) printFailure(warning, undefined, 'warning');

    const { maxWarnings } = this.#config;
    const hasTooMany = summary.warnings > maxWarnings;
    let exit: Exit = Exit.clean;
    if (summary.failures.length > 0) exit = Exit.failed;
    else if (summary.errors > 0 || hasTooMany) exit = Exit.faulty;
    this.#reporter.end(summary, exit);
    if (hasTooMany)
      printFailure(new Failure(`${count(summary.warnings, 'warning')}, where the most allowed is ${maxWarnings}`));
    return exit;
  }

  async #read(input: Input, pass: Pass): Promise<void> {
    const summary = this.#summary;
    const vetter = new Vetter(this.#config, input);
    let checked = 0;
    let passedOver = 0;
    let shownAt = Date.now();
    let firstUnrelated: Checked | undefined;
    for await (const passage of input.open(vetter.kindOf)) {
      const work: Checked[] = [];
      for (const document of passage.documents) {
        if (document.generated?.isEmpty)
          printFailure('it offers no tools, so none can be refused', input.name, 'warning');
        const one = vetter.vet(document);
        if (isRelated(one)) work.push(one);
        else firstUnrelated ??= one;
      }
      for (const left of await pass.visit(passage, work, vetter)) this.#add(left);
      checked += work.length;
      passedOver += passage.passedOver + passage.documents.length - work.length;
      if (passage.isLine && Date.now() - shownAt > PROGRESS_MS) {
        stdout.flush();
        stderr.progress(`${printable(input.name).slice(-50)}: ${count(passage.firstLine, 'line')}`);
        shownAt = Date.now();
      }
      // The reader has gone, as `head` does, and the exit code is already known.
      if (stdout.isClosed && summary.errors > 0 && !pass.finish) break;
    }
    await pass.finish?.();

    if (checked > 0) {
      summary[input.path || input.file ? 'files' : 'servers']++;
      summary.unrelatedDocuments += passedOver;
    } else if (input.origin !== 'named') {
      summary[firstUnrelated?.report.kind === 'schema' ? 'bareSchemas' : 'unrelatedFiles']++;
    } else if (firstUnrelated && !firstUnrelated.report.ok) this.#add(firstUnrelated);
    // An input of which nothing was checked must not pass, even with the rule that says so turned down.
    else throw new Failure(passedOver > 0 ? 'it holds no request, tools, schema or messages' : 'it is empty');
  }

  #add(checked: Checked): void {
    const summary = this.#summary;
    const { input, report } = checked;
    for (const { severity, fix, message } of report.findings) {
      summary[COUNTERS[severity]]++;
      if (fix && input.file) summary[fix.safe ? 'safeFixes' : 'unsafeFixes']++;
      if (checked.isUnread && severity === 'error') summary.failures.push({ file: input.name, message });
    }
    if (isUnexplained(checked)) summary.unexplained++;
    summary.unchecked += report.unchecked.length;
    for (const part of report.unchecked.slice(0, MOST_UNCHECKED - summary.firstUnchecked.length)) {
      summary.firstUnchecked.push({ ...checked.locate(part), reason: part.reason });
    }
    for (const provider of report.kind === 'unknown' ? [] : report.providers) summary.providers.add(provider);
    this.#reporter.add(checked);
  }

  #fail(file: string | undefined, error: unknown): void {
    this.#summary.failures.push({ file, message: hideSecrets(reasonOf(error)) });
    printFailure(error, file);
  }
}

function isRelated({ input: { origin }, document: { source }, report: { kind, findings } }: Checked): boolean {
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
