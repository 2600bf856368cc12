import { useState } from 'preact/hooks';
import { describeTables } from 'toolvet';
import { isBuiltIn, tablesOf, withProvider } from '../settings.js';
import { chooseSettings, settings } from '../state/document.js';
import { closeDialog, Dialog } from '../ui/dialog.js';
import { Icon } from '../ui/icon.js';
import { Sentence } from '../ui/prose.js';
import { messageOf } from '../words.js';

const SAMPLE = `{
  "version": 1,
  "provider": "acme",
  "extends": "compatible",
  "rules": { "long-name": { "max": 20 } }
}`;

/** Takes a table that changes a provider, or that describes the user's own server. */
export function TableDialog() {
  const [typed, setTyped] = useState(settings.value.table ?? '');
  const [problem, setProblem] = useState<string>();
  function use() {
    const table = typed.trim() || undefined;
    try {
      const described = describeTables(tablesOf(table) ?? []);
      const { provider } = settings.value;
      const isKept = provider && (isBuiltIn(provider) || described.some(({ name }) => name === provider));
      chooseSettings(withProvider({ ...settings.value, table }, isKept ? provider : undefined));
      closeDialog();
    } catch (error) {
      setProblem(messageOf(error));
    }
  }
  return (
    <Dialog title="Your own table">
      <div class="stack">
        <label class="field">
          <span>A table changes a provider's rules, or describes your own server. Leave this empty for none.</span>
          <textarea
            class="mono pasted"
            autofocus
            rows={7}
            spellcheck={false}
            placeholder={SAMPLE}
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </label>
        {problem && (
          <p class="note note-error" role="alert">
            <Icon name="error" />
            <span>
              <Sentence text={problem} />
            </span>
          </p>
        )}
        <div class="actions">
          <button type="button" class="primary" onClick={use}>
            Save
          </button>
        </div>
      </div>
    </Dialog>
  );
}
