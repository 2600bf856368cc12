import { type Api, apis, type GeminiField, type Provider, providers, type Target } from 'toolvet';
import { JsonSource } from 'toolvet/source';

/** What the user chose. The rest is detected. */
export interface Settings {
  provider?: Provider;
  api?: Api;
  model?: string;
  strict?: boolean;
  geminiField?: GeminiField;
  /** Whether gateways, hosted services and local servers have verdicts too. */
  withHosts?: boolean;
  /** The endpoint, as it was typed. */
  url?: string;
  /** A table of the user's own, as JSON that may have comments. */
  table?: string;
  /** The settings that came with the text, and so do not hold for the next one. */
  borrowed?: SettingName[];
}

export const SETTING_NAMES = [
  'provider',
  'api',
  'model',
  'strict',
  'geminiField',
  'withHosts',
  'url',
  'table',
] as const;

type SettingName = (typeof SETTING_NAMES)[number];

/** The user's own settings, filled in with those that came with a text. */
export function borrowing(theirs: Settings = {}, own: Settings = {}): Settings {
  const names = SETTING_NAMES.filter((name) => own[name] === undefined && theirs[name] !== undefined);
  const borrowed = Object.fromEntries(names.map((name) => [name, theirs[name]]));
  return { ...own, ...borrowed, borrowed: [...(own.borrowed ?? []), ...names] };
}

export const withoutBorrowed = ({ borrowed = [], ...settings }: Settings): Settings => ({
  ...settings,
  ...Object.fromEntries(borrowed.map((name) => [name, undefined])),
});

/** The settings as the checker takes them. */
export const targetOf = ({ withHosts, borrowed, table, url, ...target }: Settings): Target => ({
  ...target,
  url: endpointOf(url),
  tables: tablesOf(table),
});

/** @throws SyntaxError if the text is not JSON. */
export const tablesOf = (table?: string): Target['tables'] =>
  table === undefined ? undefined : [JSON.parse(new JsonSource(table, { comments: true }).json)];

/** A whole URL without its query and its credentials, which may be secret and never change a verdict. */
export function endpointOf(url = ''): string | undefined {
  if (!/^\s*https?:\/\//i.test(url) || !URL.canParse(url)) return undefined;
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

export const isBuiltIn = (provider: string): boolean => providers.some(({ name }) => name === provider);

/** What the editor holds. */
export interface Document {
  text: string;
  settings: Settings;
  /** Which request is checked, from 0, if the text holds several. */
  request?: number;
}

export const GEMINI_FIELDS: GeminiField[] = ['parametersJsonSchema', 'parameters'];

export const STRICT_OPTIONS: [strict: boolean | undefined, title: string][] = [
  [undefined, 'As written'],
  [true, 'On'],
  [false, 'Off'],
];

/** The APIs that a provider speaks, or all of them. */
export const apisOf = (provider?: Provider): readonly Api[] =>
  providers.find(({ name }) => name === provider)?.apis ?? apis.map(({ name }) => name);

/** The settings with another provider, and without an API that it does not speak. */
export const withProvider = (settings: Settings, provider?: Provider): Settings => ({
  ...settings,
  provider,
  api: apisOf(provider).find((api) => api === settings.api),
});
