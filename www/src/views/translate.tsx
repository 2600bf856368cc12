import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import type { Span } from 'toolvet/source';
import { Code } from '../editor/code.js';
import { reveal } from '../editor/source.js';
import { engine, useAnswer } from '../engine/client.js';
import { providerOptions, takesRequests } from '../providers.js';
import { apisOf, type Settings, targetOf } from '../settings.js';
import { type Checked, settings, understood } from '../state/document.js';
import { CopyButton } from '../ui/buttons.js';
import { Empty } from '../ui/empty.js';
import { JumpNote } from '../ui/jump-note.js';
import { usePaged } from '../ui/paged.js';
import { Sentence } from '../ui/prose.js';
import { Select } from '../ui/select.js';
import { apiTitle, count } from '../words.js';
import { Changes } from './changes.js';

const destination = signal<Settings>({ provider: 'anthropic' });

const DESTINATIONS = providerOptions.filter(([name]) => apisOf(name).some(takesRequests));

/** The whole request, for another provider. */
export function Translate() {
  const { provider, model } = destination.value;
  const api = destination.value.api ?? apisOf(provider)[0];
  const { json, options } = understood.value as Checked;
  const { table } = settings.value;
  const from = {
    provider: options.provider.length === 1 ? options.provider[0] : undefined,
    api: options.api,
    model: options.model,
    url: options.url,
  };
  const { answer, error } = useAnswer(
    () => engine.translation(json, { ...targetOf({ provider, api, model, table }), from }),
    [json, options, provider, api, model],
  );
  const [selection, setSelection] = useState<Span>();
  const [losses, moreLosses] = usePaged(answer?.losses ?? [], 5);
  const [errors, moreErrors] = usePaged(answer?.errors ?? [], 5);
  return (
    <>
      <div class="view-bar">
        <Select
          label="Translate for"
          value={provider}
          options={DESTINATIONS}
          onChange={(name) => (destination.value = { provider: name })}
        />
        <Select
          isBare
          label="Translated API"
          value={api}
          options={apisOf(provider).map((name) => [name, apiTitle(name)])}
          onChange={(api) => (destination.value = { ...destination.value, api })}
        />
        <input
          type="text"
          class="model"
          aria-label="Translated model"
          placeholder="Model"
          spellcheck={false}
          value={model ?? ''}
          onInput={({ currentTarget }) => {
            destination.value = { ...destination.value, model: currentTarget.value || undefined };
          }}
        />
        {answer && (
          <div class="actions">
            <CopyButton label="Copy the translated request" text={() => answer.output} />
          </div>
        )}
      </div>
      {error && (
        <Empty icon="error" title="This cannot be translated">
          <p>
            <Sentence text={error} />
          </p>
        </Empty>
      )}
      {!answer && !error && <Empty title="Loading the translator…" />}
      {answer && (
        <div class="stack">
          {errors.map(({ message, span }, i) => (
            <JumpNote
              key={i}
              severity="error"
              label="Still refused:"
              message={message}
              onJump={() => setSelection({ ...span })}
            />
          ))}
          {moreErrors}
          <h3>
            {answer.losses.length > 0 ? `${count(answer.losses.length, 'part')} left out` : 'Nothing is left out'}
          </h3>
          {losses.map(({ message, pointer, needsLossy }, i) => (
            <JumpNote
              key={i}
              severity={needsLossy ? 'warning' : 'advice'}
              message={message}
              onJump={() => reveal(pointer)}
            />
          ))}
          {moreLosses}
          {answer.changes.length > 0 && (
            <>
              <h3>{count(answer.changes.length, 'change')}</h3>
              <Changes changes={answer.changes} unsafeNote="your code has to know" />
            </>
          )}
          <Code label="Translated request" text={answer.output} selection={selection} />
        </div>
      )}
    </>
  );
}
