import type { Severity } from 'toolvet';
import { Icon } from './icon.js';
import { Sentence } from './prose.js';

interface Props {
  severity: Severity;
  /** What the icon says to a screen reader. */
  label?: string;
  message: string;
  /** Absent if the note has no place to lead to. */
  onJump?: () => void;
}

/** A message that leads to the place that it is about. */
export const JumpNote = ({ severity, label, message, onJump }: Props) => {
  const sentence = (
    <span>
      <Sentence text={message} />
    </span>
  );
  return (
    <p class={`note note-${severity}`}>
      <Icon name={severity} label={label} />
      {onJump ? (
        <button type="button" class="issue-jump" onClick={onJump}>
          {sentence}
        </button>
      ) : (
        sentence
      )}
    </p>
  );
};
