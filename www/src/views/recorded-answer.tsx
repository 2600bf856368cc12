import { rules } from 'toolvet';
import { reveal } from '../editor/source.js';
import type { JudgedAnswer } from '../engine/answer.js';
import { checked } from '../state/document.js';
import { RuleLink } from '../ui/buttons.js';
import { Prose, Sentence } from '../ui/prose.js';

const LONGEST_QUOTE = 400;

function whyNoCause({ message, trouble }: JudgedAnswer): string {
  if (trouble) return `It failed for another reason than what was sent: ${trouble}.`;
  return message ? 'No rule is known by this wording.' : 'The record has only the status, and no message.';
}

/** The provider's refusal, if the text records one, and the fault behind it. */
export function RecordedAnswer() {
  if (!checked.value?.answer) return null;
  const { status, message, cause } = checked.value.answer;
  const finding = cause?.findings[0];
  return (
    <section class="answer stack" aria-label="The recorded answer">
      <h3>The provider answered {status}</h3>
      {message && (
        <blockquote class="mono">
          {message.length > LONGEST_QUOTE ? `${message.slice(0, LONGEST_QUOTE)}…` : message}
        </blockquote>
      )}
      {cause ? (
        <p>
          <b>{cause.knownWording ? 'The cause:' : 'A possible cause:'}</b>{' '}
          {finding ? (
            <button type="button" class="link" onClick={() => reveal(finding.pointer)}>
              <span>
                <Sentence text={finding.message} />
              </span>
            </button>
          ) : (
            <Prose text={rules.find(({ name }) => name === cause.rule)?.summary ?? ''} />
          )}{' '}
          <RuleLink rule={cause.rule} />
        </p>
      ) : (
        <p class="muted">{whyNoCause(checked.value.answer)}</p>
      )}
    </section>
  );
}
