// The one format of drafts and links. docs/editor.md describes it.
import { providers } from 'toolvet';
import { apisOf, type Document, GEMINI_FIELDS, type Settings } from '../settings.js';
import { mayHoldSecrets, type Scrubbed, scrub } from './secrets.js';
import { withoutTokens } from './tokens.js';

const VERSION = 1;

/** A document without its secrets. */
export interface Saved extends Document {
  version: typeof VERSION;
  /** How many secrets were left out. */
  omitted: number;
}

/** Makes what may be stored of each version of one document. */
export class Saver {
  /** The last version that was whole. A stray edit can remove every sign that a value is a secret. */
  #whole: Scrubbed | undefined;

  /** The document without its secrets, or `undefined` if it is broken JSON that could hold one. */
  toSaved({ text, settings }: Document): Saved | undefined {
    const scrubbed = scrub(text, this.#whole?.secrets);
    if (scrubbed || text.trim() === '') this.#whole = scrubbed;
    else if (this.#whole?.omitted || mayHoldSecrets(text)) return undefined;
    const model = settings.model && withoutTokens(settings.model);
    return {
      version: VERSION,
      text: scrubbed?.text ?? text,
      omitted: scrubbed?.omitted ?? 0,
      settings: { ...settings, model },
    };
  }
}

/** @throws Error with the end of a sentence about the draft or the link. */
export function parseSaved(json: string): Saved {
  let saved: Partial<Saved> | null;
  try {
    saved = JSON.parse(json);
  } catch {
    throw new Error('is damaged');
  }
  const { version, text, settings, omitted } = saved ?? {};
  if (typeof version === 'number' && version > VERSION) throw new Error('was made by a newer version of this page');
  if (version !== VERSION || typeof text !== 'string') throw new Error('is damaged');
  return { version, text, settings: parseSettings(settings ?? {}), omitted: Number(omitted) || 0 };
}

function parseSettings({ provider, api, model, strict, geminiField }: Settings): Settings {
  const isValid =
    (provider === undefined || providers.some(({ name }) => name === provider)) &&
    (api === undefined || apisOf(provider).includes(api)) &&
    (model === undefined || typeof model === 'string') &&
    (strict === undefined || typeof strict === 'boolean') &&
    (geminiField === undefined || GEMINI_FIELDS.includes(geminiField));
  if (!isValid) throw new Error('has settings that this page does not know');
  return { provider, api, model, strict, geminiField };
}
