import { providerOptions } from '../providers.js';
import {
  apisOf,
  endpointOf,
  GEMINI_FIELDS,
  isBuiltIn,
  type Settings,
  STRICT_OPTIONS,
  withProvider,
} from '../settings.js';
import { chooseSettings, settings, understood } from '../state/document.js';
import { dialog } from '../state/layout.js';
import { Select } from '../ui/select.js';
import { apiTitle, providerTitle } from '../words.js';

function change(changed: Settings): void {
  chooseSettings({ ...settings.value, ...changed });
}

/** The target. Where nothing is chosen, each control shows what was detected. */
export function SettingsBar() {
  const { provider, api, model, strict, geminiField, url, table } = settings.value;
  const found = understood.value;
  const [implied, ...others] = found?.options.provider ?? [];
  const autoProvider = provider ? 'Auto' : implied && others.length === 0 ? `Auto: ${providerTitle(implied)}` : 'Auto';
  const own = found?.verdicts.map((verdict) => verdict.provider).filter((name) => !isBuiltIn(name)) ?? [];
  const isRequest = found?.kind === 'request';
  const hasGeminiField = geminiField || (provider && !isRequest && apisOf(provider).includes('generate-content'));
  return (
    <section class="settings" aria-label="Target">
      <Select
        label="Provider"
        value={provider}
        options={[
          [undefined, autoProvider],
          ...own.map((name) => [name, name, 'Your own'] as const),
          ...providerOptions,
        ]}
        onChange={(name) => chooseSettings(withProvider(settings.value, name))}
      />
      <Select
        label="API"
        value={api}
        options={[
          [undefined, !api && found?.options.api ? `Auto: ${apiTitle(found.options.api)}` : 'Auto'],
          ...apisOf(provider).map((name) => [name, apiTitle(name)] as const),
        ]}
        onChange={(api) => change({ api })}
      />
      <label class="labelled">
        <span>Model</span>
        <input
          type="text"
          value={model ?? ''}
          placeholder={(!model && found?.model) || 'Any'}
          spellcheck={false}
          autocomplete="off"
          onInput={({ currentTarget }) => change({ model: currentTarget.value || undefined })}
        />
      </label>
      <Select
        label="Strict"
        value={isRequest ? undefined : strict}
        disabled={isRequest}
        options={STRICT_OPTIONS}
        onChange={(strict) => change({ strict })}
      />
      <label class="labelled endpoint">
        <span>URL</span>
        <input
          type="text"
          inputMode="url"
          value={url ?? ''}
          placeholder={found?.origin.target.url ?? 'An endpoint picks the provider and the API. Nothing is sent.'}
          aria-invalid={url !== undefined && !endpointOf(url)}
          spellcheck={false}
          autocomplete="off"
          onInput={({ currentTarget }) => change({ url: currentTarget.value || undefined })}
        />
      </label>
      <button type="button" class="own-table" onClick={() => (dialog.value = { name: 'table' })}>
        {table ? 'Edit table' : 'Add a table'}
      </button>
      {hasGeminiField && (
        <Select
          label="Gemini field"
          value={geminiField ?? GEMINI_FIELDS[0]}
          options={GEMINI_FIELDS.map((field) => [field, field])}
          onChange={(field) => change({ geminiField: field === GEMINI_FIELDS[0] ? undefined : field })}
        />
      )}
    </section>
  );
}
