// What the verdicts take for granted, and the user could not tell from them.
import { batch } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { canSayStrict } from '../engine/shapes.js';
import { type Checked, settings } from '../state/document.js';
import { resultView } from '../state/layout.js';
import { applyPatch } from '../state/repairs.js';
import { Icon } from '../ui/icon.js';
import { count } from '../words.js';
import { destination } from './convert.js';

export const Assumptions = ({ analysis }: { analysis: Checked }) => (
  <>
    <AssumedStrict analysis={analysis} />
    <ForeignModel analysis={analysis} />
  </>
);

const Assumption = ({ children, action }: { children: ComponentChildren; action?: ComponentChildren }) => (
  <p class="note note-advice assumption">
    <Icon name="advice" />
    <span>{children}</span>
    {action}
  </p>
);

function convertAsStrict(): void {
  const { provider } = settings.value;
  batch(() => {
    destination.value = { provider: provider ?? 'openai', strict: true };
    resultView.value = 'convert';
  });
}

function AssumedStrict({ analysis: { kind, assumedStrict } }: { analysis: Checked }) {
  if (kind === 'schema' && settings.value.strict) {
    return (
      <Assumption>
        This is checked as strict. That holds only if you send it with <code>"strict": true</code>.
      </Assumption>
    );
  }
  if (assumedStrict.length === 0) return null;
  const addFlags = () =>
    applyPatch(
      assumedStrict.map(({ definition }) => ({ op: 'add', path: `${definition}/strict`, value: true })),
      `Added "strict": true to ${count(assumedStrict.length, 'tool')}.`,
    );
  const canAdd = assumedStrict.every(canSayStrict);
  return (
    <Assumption
      action={
        <button type="button" onClick={canAdd ? addFlags : convertAsStrict}>
          {canAdd ? 'Add it' : 'Convert as strict'}
        </button>
      }
    >
      This is checked as strict, but {count(assumedStrict.length, 'tool does', 'tools do')} not say{' '}
      <code>"strict": true</code>.{!canAdd && ' This shape of tool has no such field.'}
    </Assumption>
  );
}

function ForeignModel({ analysis: { model, isModelForeign, options } }: { analysis: Checked }) {
  if (!isModelForeign) return null;
  return (
    <Assumption>
      The model <code>{model}</code> is not of a maker that toolvet knows
      {options.provider.includes('compatible')
        ? ', so only what the API itself demands is checked. Choose the provider that serves it.'
        : ". The provider's rules hold, but limits of the model's own may be missed."}
    </Assumption>
  );
}
