import { engine, useAnswer } from '../engine/client.js';
import type { FailureKind } from '../engine/failures.js';
import { current, requestIndex, settings, text } from '../state/document.js';
import { blamesRequest, goToNextOf } from '../state/log.js';
import { usePaged } from '../ui/paged.js';
import { count, figure } from '../words.js';

const LONGEST_TITLE = 400;

/** Leads to the next request of the kind. */
function Kind({ kind, className }: { kind: FailureKind; className: string }) {
  const title = kind.title.slice(0, LONGEST_TITLE);
  return (
    <button
      type="button"
      class={className}
      title={title}
      aria-current={kind.requests.includes(requestIndex.value)}
      onClick={() => goToNextOf(kind)}
    >
      <b>{figure(kind.requests.length)} ×</b> <span class="failure-title">{title}</span>{' '}
      {kind.rule && <span class="mono muted">{kind.rule}</span>}
    </button>
  );
}

/** What went wrong in a log, by kind. */
export function FailureKinds() {
  const { answer: kinds = [] } = useAnswer(() => engine.failureKinds(current.peek()), [text.value, settings.value]);
  const blamed = kinds.filter(blamesRequest);
  const others = kinds.filter((kind) => !blamesRequest(kind));
  const [shown, more] = usePaged(blamed, 20);
  if (kinds.length === 0) return null;
  const failing = new Set(blamed.flatMap(({ requests }) => requests)).size;
  return (
    <details class="failures" aria-label="Kinds of failure" open>
      <summary>
        {failing > 0
          ? `${count(failing, 'failing request')}, of ${count(blamed.length, 'kind')}`
          : 'No request was refused or has an error'}
      </summary>
      <div class="failure-list">
        {shown.map((kind, i) => (
          <Kind key={i} kind={kind} className="failure" />
        ))}
        {more}
        {others.length > 0 && (
          <p class="muted">
            Also:{' '}
            {others.map((kind) => (
              <Kind key={kind.title} kind={kind} className="link" />
            ))}
          </p>
        )}
      </div>
    </details>
  );
}
