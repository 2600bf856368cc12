// "How to use": builds a ticket-creating tool in the real editor, a step at a time.
import { batch } from '@preact/signals';
import { type InputView, type ResultView, tourStep } from '../state/layout.js';
import { IconButton } from '../ui/icon.js';
import { Prose } from '../ui/prose.js';
import { openExample } from './open-example.js';

const parameters = (priority: object) => ({
  type: 'object',
  properties: {
    title: { type: 'string', description: 'The problem, in one line.' },
    priority: { ...priority, description: 'How soon it needs an answer.', enum: ['low', 'normal', 'urgent'] },
  },
  required: ['title', 'priority'],
});

const named = { name: 'create_ticket', description: 'Opens a support ticket when a customer reports a problem.' };
const whole = { ...named, parameters: parameters({ type: 'string' }) };
const webhook = {
  ...named,
  endpointUrl: 'https://helpdesk.example.com/tickets',
  credential: 'helpdesk',
  parameters: whole.parameters,
};

const STEPS: { title: string; words: string; tool: object; editAs?: InputView; view?: ResultView }[] = [
  {
    title: 'Name the tool',
    words: 'The model picks a tool by its name and description. This name has a space: point at it, and take the fix.',
    tool: { ...named, name: 'create ticket', parameters: { type: 'object', properties: {} } },
  },
  {
    title: 'Describe its parameters',
    words: 'The form and the JSON are the same text. `priority` has a type that does not exist: choose `choice`.',
    tool: { ...named, parameters: parameters({ type: 'text' }) },
    editAs: 'form',
  },
  {
    title: 'Take it to another provider',
    words: 'Each API wants its own shape. Choose a provider under Convert, and copy the result into your request.',
    tool: whole,
    view: 'convert',
  },
  {
    title: 'Give it an endpoint',
    words: 'A webhook tool posts its arguments to your server. The endpoint has to be HTTPS: add the missing `s`.',
    tool: { ...webhook, endpointUrl: 'http://helpdesk.example.com/tickets' },
  },
  {
    title: 'Try a call',
    words: 'Valid arguments give a `curl` command. Set `priority` to "asap" to see what the model would be told.',
    tool: webhook,
    view: 'call',
  },
];

/** Past the last step, the tour ends. */
export function goToStep(index: number): void {
  const step = STEPS[index];
  batch(() => {
    if (step) openExample({ ...step, text: `${JSON.stringify(step.tool, null, 2)}\n`, settings: {} });
    tourStep.value = step && index;
  });
}

const takeFocus = (tour: HTMLElement | null) => tour?.focus();

export function Tour() {
  const index = tourStep.value ?? -1;
  const step = STEPS[index];
  if (!step) return null;
  return (
    <section ref={takeFocus} class="tour" aria-label="How to use" tabIndex={-1}>
      <div aria-live="polite">
        <h2>
          <span class="badge">
            {index + 1} of {STEPS.length}
          </span>{' '}
          {step.title}
        </h2>
        <p>
          <Prose text={step.words} />
        </p>
      </div>
      <button type="button" disabled={index === 0} onClick={() => goToStep(index - 1)}>
        Back
      </button>
      <button type="button" class="primary" onClick={() => goToStep(index + 1)}>
        {index + 1 < STEPS.length ? 'Next' : 'Done'}
      </button>
      <IconButton icon="close" label="End the walk-through" onClick={() => goToStep(STEPS.length)} />
    </section>
  );
}
