import { signal } from '@preact/signals';
import { rules } from 'toolvet';
import { engine, useAnswer } from '../engine/client.js';
import type { Cause } from '../engine/explanation.js';
import type { Issue } from '../engine/issues.js';
import { showIssue } from '../form/jump.js';
import { borrowing, targetOf } from '../settings.js';
import { checked, settings } from '../state/document.js';
import { RuleLink } from '../ui/buttons.js';
import { closeDialog, Dialog } from '../ui/dialog.js';
import { Icon } from '../ui/icon.js';
import { PlaceName } from '../ui/issue-text.js';
import { usePaged } from '../ui/paged.js';
import { Prose, Sentence } from '../ui/prose.js';

/** It outlives the dialog, so that a look at a rule or a place does not lose it. It is never stored. */
const pasted = signal('');

/** Names the rules behind a provider's error, and finds the places in the editor's text. */
export function ExplainDialog() {
  const { kind = 'unknown', text = '', origin } = checked.value ?? {};
  const request = kind === 'unknown' ? undefined : { text, index: origin?.index ?? 0 };
  const target = targetOf(borrowing(origin?.target, settings.value));
  const message = pasted.value.trim();
  const { answer, error } = useAnswer(
    async () => (message ? await engine.placedExplanation(message, request, target) : undefined),
    [message, checked.value],
  );
  return (
    <Dialog title="Explain an error">
      <div class="stack">
        <label class="field">
          <span>Paste the provider's error message, or its whole response</span>
          <textarea
            class="mono pasted"
            autofocus
            spellcheck={false}
            placeholder="Invalid schema for function 'create_ticket': array schema missing items."
            value={pasted.value}
            onInput={({ currentTarget }) => (pasted.value = currentTarget.value)}
          />
        </label>
        <div class="stack flush" aria-live="polite">
          {(error || answer?.length === 0) && (
            <p class="note note-advice">
              <Icon name="advice" />
              {error ??
                'No rule is known by this wording. Paste the request into the editor, and it is checked in full.'}
            </p>
          )}
          {answer?.map((cause) => (
            <CauseCard key={cause.rule} {...cause} />
          ))}
        </div>
      </div>
    </Dialog>
  );
}

function CauseCard({ rule, knownWording, issues }: Cause) {
  const { summary = '', details = '' } = rules.find(({ name }) => name === rule) ?? {};
  const [shown, more] = usePaged(issues, 3);
  function show(issue: Issue) {
    closeDialog();
    showIssue(issue, 'json');
  }
  return (
    <article class="cause">
      <h3>
        <Prose text={summary} />
      </h3>
      <p class="muted">
        <Prose text={details} />
      </p>
      {!knownWording && <p>The wording is not known, but the request has this fault.</p>}
      {shown.map((issue, i) => (
        <p key={i} class={`note note-${issue.severity}`}>
          <Icon name={issue.severity} />
          <span>
            <Sentence text={issue.message} />
            <small>
              <PlaceName tool={issue.tool} pointer={issue.pointer} />
              line {issue.line}
            </small>
          </span>
          <button type="button" onClick={() => show(issue)}>
            Show in the editor
          </button>
        </p>
      ))}
      {more}
      <p>
        <RuleLink rule={rule} />
      </p>
    </article>
  );
}
