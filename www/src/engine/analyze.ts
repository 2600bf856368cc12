// All that the page shows about a text as it is typed.
import {
  type Api,
  apis,
  type CheckOptions,
  check,
  describeTables,
  type Finding,
  type InputKind,
  type Measure,
  measure,
  outline,
  type Provider,
  type providers,
  type Target,
  type Unchecked,
} from 'toolvet';
import { type Fault, findingOf, type Syntax } from 'toolvet/reader';
import type { Span } from 'toolvet/source';
import { groupedProviders, isHost } from '../providers.js';
import { borrowing, type Document, isBuiltIn, type Settings, targetOf } from '../settings.js';
import { type JudgedAnswer, judgedAnswer } from './answer.js';
import { type Issue, issuesOf } from './issues.js';
import { Passage } from './passage.js';
import { type Tool, withoutStrictFlag, withShape } from './shapes.js';
import { type Tally, tally } from './tally.js';

/** A limit is shown from this share of it. */
const NEARLY_USED = 0.7;

/** A platform that keeps its tools to itself is of no interest to other inputs. */
const PLATFORM_APIS = apis.filter(({ isPlatform }) => isPlatform).map(({ name }) => name);

/** How the text holds what was checked. */
export interface Origin {
  syntax: Syntax;
  /** Which of the `count` requests in the text it is, from 0. */
  index: number;
  count: number;
  /** Where each of them is. */
  spans: Span[];
  passedOver: number;
  isPlainJson: boolean;
  canRewrite: boolean;
  /** What the text around it says of where it went. */
  target: Pick<Target, 'url' | 'model'> & { provider?: Provider };
}

export interface Analysis {
  /** What was checked. Every pointer leads into this. */
  json: string;
  origin: Origin;
  /** The failure that the text records. */
  answer?: JudgedAnswer;
  kind: InputKind;
  api?: Api;
  model?: string;
  /** The options that the issues were found with. A repair has to use the same. */
  options: CheckOptions & { provider: Provider[] };
  /** Every provider that could take the input. There may be more than the issues are for. */
  verdicts: (Tally & { provider: Provider })[];
  /** How many more verdicts there are with the setting `withHosts` than without it. */
  hostCount: number;
  issues: Issue[];
  /** How many more issues there are. */
  unlisted: number;
  unchecked: Unchecked[];
  meters: Measure[];
  /** Each tool, with a tally for each of `verdicts`. */
  tools: (Tool & { tallies: Tally[] })[];
  turnCount: number;
  /** Whether the model's name is of no maker or host that toolvet knows. */
  isModelForeign: boolean;
  /** The tools that are checked as strict only because a setting says so. */
  assumedStrict: Tool[];
}

export async function analyze({ text, settings, request = 0 }: Document): Promise<Analysis> {
  const passage = await Passage.of({ text, index: request });
  const { json, reading, entry, isPlainJson, canRewrite } = passage;
  const { syntax, passedOver, entries } = reading;
  const target = entry.target ?? {};
  const spans = entries.map(({ start, source }) => ({ start, end: start + source.text.length }));
  const origin = {
    syntax,
    index: passage.index,
    count: entries.length,
    spans,
    passedOver,
    isPlainJson,
    canRewrite,
    target,
  };
  const { findings, ...judged } = judge(entry.fault ? '' : json, borrowing(target, settings));
  const analysis: Analysis = {
    ...judged,
    ...issuesOf(passage, entry.fault ? [whyUnread(json, entry.fault)] : findings),
    json,
    origin,
  };
  if (entry.answer && judged.kind !== 'unknown') analysis.answer = judgedAnswer(entry.answer, json, judged.options);
  return analysis;
}

/** A limit comes first, since mending the fault would not help. */
const whyUnread = (json: string, fault: Fault): Finding =>
  check(json).findings.find(({ rule }) => rule === 'oversized-input') ?? findingOf(fault);

function judge(json: string, settings: Settings) {
  const target = targetOf(settings);
  const detected = check(json, { ...target, provider: undefined });
  const isOnTheWire = detected.kind === 'request' || detected.kind === 'history';
  const api = settings.api ?? (isOnTheWire ? detected.api : undefined);
  const implied = detected.providers.length === 1 ? detected.providers[0] : undefined;
  const only = settings.provider ?? implied;

  const described = target.tables ? describeTables(target.tables) : [];
  const catalog = [...groupedProviders, ...described.filter(({ name }) => !isBuiltIn(name))];
  const own = described.filter(({ apis }) => !api || apis.includes(api)).map(({ name }) => name);
  const named = [settings.provider, implied, ...own];
  const possible = catalog
    .filter((entry) => named.includes(entry.name) || couldTake(entry, api))
    .map(({ name }) => name);
  const hosts = possible.filter((name) => isHost(name) && !named.includes(name));
  const hasOnlyHosts = hosts.length === possible.length;
  const candidates = settings.withHosts || hasOnlyHosts ? possible : possible.filter((name) => !hosts.includes(name));

  // The URL is one provider's. For the others, only the model that it names holds.
  const elsewhere = { ...target, url: undefined, model: target.url ? detected.model : target.model };
  const options = {
    ...(only === implied ? target : elsewhere),
    api: settings.provider ? settings.api : api,
    provider: only ? [only] : candidates,
    advice: true,
  };
  // A model may belong to a provider that does not speak the input's API. That is a finding, and not a wrong option.
  const spoken = [...described, ...catalog].find(({ name }) => name === only)?.apis;
  if (spoken && options.api && !spoken.includes(options.api)) options.api = undefined;

  const report = check(json, options);
  const isKnown = report.kind !== 'unknown';
  const others = detected.kind === 'unknown' ? [] : candidates.filter((name) => !options.provider.includes(name));
  const rest = others.length > 0 ? check(json, { ...elsewhere, api, provider: others }).findings : [];
  const { tools, turns } = isKnown ? outline(json, options) : { tools: [], turns: [] };
  const { totals, rows } = tally([...report.findings, ...rest], candidates, tools);
  const shaped = tools.map(withShape);
  return {
    kind: report.kind,
    api: report.api,
    model: report.model,
    options,
    verdicts: totals,
    hostCount: hasOnlyHosts ? 0 : hosts.length,
    findings: report.findings,
    unchecked: report.unchecked,
    meters: isKnown ? nearlyUsed(measure(json, options)) : [],
    tools: shaped.map((tool, i) => ({ ...tool, tallies: rows[i] ?? [] })),
    turnCount: turns.length,
    isModelForeign: report.model !== undefined && isForeign(report.model, target.tables),
    assumedStrict: settings.strict && report.kind !== 'request' ? withoutStrictFlag(json, shaped) : [],
  };
}

const isForeign = (model: string, tables: Target['tables']): boolean =>
  check({ model, messages: [] }, { tables }).providers.includes('compatible');

/** Whether a provider speaks `api`, or without one whether it is a model provider or MCP. */
function couldTake({ name, apis }: Pick<(typeof providers)[number], 'name' | 'apis'>, api?: Api): boolean {
  // It stands for whichever server is not listed, so its verdict is of use only to someone who has such a server.
  if (name === 'compatible') return false;
  return api ? apis.includes(api) : !apis.some((spoken) => PLATFORM_APIS.includes(spoken));
}

/** The fullest first. Limits that differ only in their severity are one meter, with the graver. */
function nearlyUsed(measures: Measure[]): Measure[] {
  const near = measures.filter(({ used, limit }) => used >= limit * NEARLY_USED);
  return [...Map.groupBy(near, ({ label, used, limit }) => `${used}/${limit} ${label}`).values()]
    .map((same) => ({
      ...(same.find(({ severity }) => severity === 'error') ?? (same[0] as Measure)),
      providers: same.flatMap((measure) => measure.providers),
    }))
    .sort((a, b) => b.used / b.limit - a.used / a.limit);
}
