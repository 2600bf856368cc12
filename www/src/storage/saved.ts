// The one format of drafts and links. docs/editor.md describes it.
import { findSecrets } from 'toolvet';
import {
  apisOf,
  type Document,
  endpointOf,
  GEMINI_FIELDS,
  isBuiltIn,
  SETTING_NAMES,
  type Settings,
} from '../settings.js';
import type { Redacted } from './redact.js';

const VERSION = 1;

/** A document without its secrets. */
export interface Saved extends Document {
  version: typeof VERSION;
  /** How many secrets were left out. */
  omitted: number;
}

export function toSaved({ text, removed }: Redacted, { settings, request }: Document): Saved {
  const borrowed = settings.borrowed?.length ? settings.borrowed : undefined;
  const kept = { ...settings, borrowed, url: endpointOf(settings.url) };
  // A key may have been pasted into the wrong field.
  const withKey = (['model', 'url', 'table'] as const).filter((name) => findSecrets(kept[name] ?? '').length > 0);
  for (const name of withKey) kept[name] = undefined;
  if (kept.provider && !kept.table && !isBuiltIn(kept.provider)) kept.provider = undefined;
  return {
    version: VERSION,
    text,
    request: request || undefined,
    omitted: removed.length + withKey.length,
    settings: kept,
  };
}

/** @throws Error with the end of a sentence about the draft or the link. */
export function parseSaved(json: string): Saved {
  let saved: Partial<Saved> | null;
  try {
    saved = JSON.parse(json);
  } catch {
    throw new Error('is damaged');
  }
  const { version, text, settings, request = 0, omitted } = saved ?? {};
  if (typeof version === 'number' && version > VERSION) throw new Error('was made by a newer version of this page');
  if (version !== VERSION || typeof text !== 'string') throw new Error('is damaged');
  if (!Number.isInteger(request) || request < 0) throw new Error('is damaged');
  return { version, text, request, settings: parseSettings(settings ?? {}), omitted: Number(omitted) || 0 };
}

function parseSettings(settings: Settings): Settings {
  const { provider, api, model, strict, geminiField, withHosts, url, table, borrowed = [] } = settings;
  const isValid =
    (provider === undefined || isBuiltIn(provider) || (typeof provider === 'string' && table !== undefined)) &&
    (api === undefined || apisOf(provider).includes(api)) &&
    [model, url, table].every((value) => value === undefined || typeof value === 'string') &&
    (strict === undefined || typeof strict === 'boolean') &&
    (withHosts === undefined || typeof withHosts === 'boolean') &&
    Array.isArray(borrowed) &&
    borrowed.every((name) => SETTING_NAMES.includes(name)) &&
    (geminiField === undefined || GEMINI_FIELDS.includes(geminiField));
  if (!isValid) throw new Error('has settings that this page does not know');
  return { provider, api, model, strict, geminiField, withHosts, url, table, borrowed };
}
