import { useState } from 'preact/hooks';
import { Lines, type Span } from 'toolvet/source';
import { engine, useAnswer } from '../engine/client.js';
import type { Document } from '../settings.js';
import { checked, current, failure } from '../state/document.js';
import { toShare } from '../state/session.js';
import { toFragment } from '../storage/link.js';
import { toSaved } from '../storage/saved.js';
import { CopyButton } from '../ui/buttons.js';
import { Dialog } from '../ui/dialog.js';
import { Icon } from '../ui/icon.js';
import { usePaged } from '../ui/paged.js';
import { count, figure } from '../words.js';

const CONTEXT_LENGTH = 32;
const IS_LOCAL = ['127.0.0.1', 'localhost', '[::1]'].includes(location.hostname);

/** Enough of a secret to know it by, and too little for someone who is looking on. */
const SHOWN_LENGTH = 3;

/** What was found and where, without the wording, which may quote what a link leaves out. */
async function findingsOf(document: Document): Promise<string> {
  const { issues } = await engine.analyze(document);
  return JSON.stringify(issues.map(({ rule, severity, pointer, providers }) => [rule, severity, pointer, providers]));
}

async function makeLink({ isAlone }: { isAlone: boolean }) {
  const original = isAlone ? await engine.requestAlone(current.value) : current.value;
  const redacted = toShare(original.text);
  const saved = toSaved(redacted, { ...original, settings: { ...original.settings, borrowed: undefined } });
  const url = location.origin + location.pathname + (await toFragment(saved));
  const changesFindings = saved.omitted > 0 && (await findingsOf(saved)) !== (await findingsOf(original));
  return { url, isAlone, omitted: saved.omitted, removed: redacted.removed, text: original.text, changesFindings };
}

function Removed({ text, removed }: { text: string; removed: Span[] }) {
  const [shown, more] = usePaged(removed, 8);
  const lines = new Lines(text);
  return (
    <>
      <ul class="removed" aria-label="Left out">
        {shown.map(({ start, end }, i) => {
          const { line } = lines.position(start);
          const from = Math.max(lines.span(line).start, start - CONTEXT_LENGTH, shown[i - 1]?.end ?? 0);
          return (
            <li key={start} class="mono">
              <span class="muted">line {line}</span> {text.slice(from, start)}
              <del>{text.slice(start, Math.min(end, start + SHOWN_LENGTH))}•••</del>
            </li>
          );
        })}
      </ul>
      {more}
    </>
  );
}

export function ShareDialog() {
  const origin = checked.value?.origin;
  const hasOthers = origin !== undefined && (origin.count > 1 || origin.passedOver > 0);
  const [wantsWhole, setWhole] = useState(false);
  const isAlone = hasOthers && !wantsWhole;
  const isWaiting = checked.value?.text !== current.value.text && !failure.value;
  const { answer: latest, error } = useAnswer(
    async () => (isWaiting ? undefined : await makeLink({ isAlone })),
    [isAlone, isWaiting],
  );
  // The link of the other choice must not be there to be copied.
  const answer = latest?.isAlone === isAlone ? latest : undefined;
  return (
    <Dialog title="Share">
      <div class="stack">
        {hasOthers && (
          <div role="radiogroup" aria-label="What to share" class="scope">
            <label class="check">
              <input type="radio" name="scope" checked={isAlone} onChange={() => setWhole(false)} /> Only request{' '}
              {figure(origin.index + 1)}, without its headers
            </label>
            <label class="check">
              <input type="radio" name="scope" checked={!isAlone} onChange={() => setWhole(true)} /> The whole text,
              with {count(origin.count, 'request')}
            </label>
          </div>
        )}
        {error && (
          <p class="note note-error" role="alert">
            <Icon name="error" /> {error}
          </p>
        )}
        {answer && (
          <>
            <div class="share">
              <input
                type="text"
                class="mono"
                readOnly
                aria-label="Link"
                value={answer.url}
                onFocus={({ currentTarget }) => currentTarget.select()}
              />
              <CopyButton isPrimary label="Copy link" text={() => answer.url} />
            </div>
            {answer.omitted > 0 && (
              <p class="note note-advice">
                <Icon name="lock" /> The link leaves out {count(answer.omitted, 'secret')}, such as header values and
                tokens.
              </p>
            )}
            {answer.removed.length > 0 && <Removed text={answer.text} removed={answer.removed} />}
            {answer.changesFindings && (
              <p class="note note-warning">
                <Icon name="warning" /> Without them the findings change, so the link will not show what you see.
              </p>
            )}
            <p class="muted">
              The text and the settings are in the link itself, and nothing is uploaded. Anyone who has the link can
              read them, conversation included.
            </p>
            {IS_LOCAL && (
              <p class="muted">
                The link leads to this computer's own address, so whoever opens it has to run{' '}
                <code>npx toolvet editor</code> first.
              </p>
            )}
          </>
        )}
      </div>
    </Dialog>
  );
}
