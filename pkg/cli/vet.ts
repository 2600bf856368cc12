// Checks and repairs one document, as the config says.

import { hideSecrets } from '../core/secrets.js';
import type { CheckOptions } from '../core/types.js';
import { providers } from '../generated/catalog.js';
import type { Fixed, Report } from '../generated/types.js';
import { faultFinding } from '../reader/finding.js';
import type { Fault } from '../reader/types.js';
import type { Config, Options, Plan } from './config/config.js';
import { check, fix, outline } from './core.js';
import type { Document, Input, KindOf } from './input/input.js';
import { Checked } from './report/checked.js';

/** For names to which nothing more will be added. */
const ALREADY_NAMED: Options = { server: undefined, rules: { 'prefixed-name-too-long': 'off' } };

/** A server's tools are checked for MCP's clients too. */
function planFor(config: Config, input: Input, { defaults, generated }: Partial<Document>): Plan {
  if (generated?.isJoined) return config.plan(input.path, {}, ALREADY_NAMED);
  const plan = config.plan(input.path, defaults);
  const { server, provider, model, api, url } = plan.options;
  // The name that a server gives itself matters to other people's clients. An agent of one's own need not use it.
  if (generated?.isMcp && (provider || model || api || url) && api !== 'mcp' && ![provider].flat().includes('mcp'))
    return config.plan(input.path, { ...defaults, server: undefined });
  if ((server === undefined && !generated?.isMcp) || provider || model || api || url) return plan;
  const usual = providers.filter(({ name, isDefault }) => isDefault || name === 'mcp').map(({ name }) => name);
  return config.plan(input.path, { ...defaults, provider: usual });
}

/** Checks the documents of one input. */
export class Vetter {
  readonly #config: Config;
  readonly #input: Input;
  /** A text is checked to see what it is, and that report is nearly always the one that is then asked for. */
  #latest: { json: string; defaults: string; plan: Plan; report: Report } | undefined;

  constructor(config: Config, input: Input) {
    this.#config = config;
    this.#input = input;
  }

  readonly kindOf: KindOf = (json, defaults) => this.#check(json, { defaults }).report.kind;

  vet(document: Document): Checked {
    const { fault, source } = document;
    const input = this.#input;
    if (fault) return new Checked(input, document, reportOf(fault), planFor(this.#config, input, document));
    const { report, plan } = this.#check(source.json, document);
    return new Checked(input, document, report, plan);
  }

  #check(json: string, document: Partial<Document>): { plan: Plan; report: Report } {
    const defaults = JSON.stringify({ ...document.defaults, isMcp: document.generated?.isMcp });
    if (this.#latest?.json === json && this.#latest.defaults === defaults) return this.#latest;
    const plan = planFor(this.#config, this.#input, document);
    this.#latest = { json, defaults, plan, report: check(json, coreOptions(json, plan)) };
    return this.#latest;
  }
}

function reportOf(fault: Fault): Report {
  return { ok: false, findings: [faultFinding(fault, hideSecrets)], unchecked: [], kind: 'unknown', providers: [] };
}

/** The repairs of a document, as one patch. */
export const repair = (json: string, plan: Plan, unsafe: boolean): Pick<Fixed, 'patch' | 'changes'> =>
  fix(json, { ...coreOptions(json, plan), unsafe });

/** A config's globs can say more than the core's patterns, so the core is given the names that they match. */
function coreOptions(json: string, { options, forTool }: Plan): CheckOptions {
  if (!forTool) return options;
  const groups = new Map<Options | 'ignored', string[]>();
  for (const name of toolNames(json, options)) {
    const own = forTool(name);
    if (own !== options && !groups.has(own)) groups.set(own, []);
    groups.get(own)?.push(name);
  }
  const overrides = [...groups].map(([own, names]) => ({
    tools: names.map((name) => name.replaceAll('*', '\\*')),
    // The tables hold for every tool, and are no part of an override.
    ...(own === 'ignored' ? { ignore: true } : { ...own, tables: undefined }),
  }));
  return { ...options, overrides };
}

function toolNames(json: string, options: Options): Set<string> {
  try {
    const { tools, turns } = outline(json, options);
    return new Set([...tools, ...turns.flatMap(({ blocks }) => blocks)].flatMap(({ name }) => name ?? []));
  } catch (error) {
    // An input that cannot be read has no tools, and `check` says why in a finding.
    if (check(json, options).kind === 'unknown') return new Set();
    throw error;
  }
}
