import { useState } from 'preact/hooks';
import { engine, useAnswer } from '../engine/client.js';
import { type Checked, understood } from '../state/document.js';
import { applyPatch, fixAll } from '../state/repairs.js';
import { Empty } from '../ui/empty.js';
import { Icon } from '../ui/icon.js';
import { Sentence } from '../ui/prose.js';
import { count } from '../words.js';
import { Changes } from './changes.js';
import { Timeline } from './timeline.js';

/** The conversation, a preview of its repair, and what a budget would cut. */
export function History() {
  const { json, options, issues } = understood.value as Checked;
  const [wantsPreview, setPreview] = useState(false);
  const canRepair = issues.some(({ fix }) => fix);
  const isPreview = wantsPreview && canRepair;
  const { answer, error } = useAnswer(
    async () => ({ ...(await engine.timeline(json, options, { isRepaired: isPreview })), isPreview }),
    [json, options, isPreview],
  );
  const [wantsTokens, setTokens] = useState(false);
  const { provider, api, model, url, tables } = options;
  const target = { provider, api, model, url, tables };
  const { answer: tokens, error: whyNoTokens } = useAnswer(
    async () => (wantsTokens ? await engine.tokens(json, target) : undefined),
    [json, options, wantsTokens],
  );
  const [budget, setBudget] = useState('');
  const maxTokens = wantsTokens && !isPreview ? Number(budget.replace(/[\s,_]/g, '')) : 0;
  const { answer: cuts, error: whyNoCuts } = useAnswer(
    async () => (maxTokens > 0 ? { ...(await engine.cuts(json, { ...target, maxTokens })), json } : undefined),
    [json, options, maxTokens],
  );
  if (error) return <Empty icon="error" title={error} />;
  if (!answer) return null;
  const blocks = answer.turns.flatMap((turn) => turn.blocks);
  const calls = blocks.filter(({ kind }) => kind === 'call');
  const faults = [...answer.turns, ...blocks].flatMap((place) => place.faults);
  const apply = () => {
    fixAll({ unsafe: true });
    setPreview(false);
  };
  return (
    <>
      <div class="view-bar">
        <p>
          {count(calls.length, 'call')} · {count(faults.length, 'fault')}
          {tokens && !answer.isPreview && ` · about ${count(tokens.total, 'token')}`}
          {whyNoTokens && ` · no estimate: ${whyNoTokens}`}
        </p>
        <label class="check">
          <input type="checkbox" checked={wantsTokens} onChange={() => setTokens(!wantsTokens)} /> Tokens
        </label>
        {canRepair && (
          <label class="check">
            <input type="checkbox" checked={isPreview} onChange={() => setPreview(!isPreview)} /> Preview the repair
          </label>
        )}
        {answer.isPreview && (
          <button type="button" class="primary" onClick={apply}>
            <Icon name="fix" /> Apply
          </button>
        )}
      </div>
      {tokens && !answer.isPreview && (
        <div class="view-bar budget">
          <label class="labelled">
            <span>Budget</span>
            <input
              type="text"
              inputMode="numeric"
              placeholder="Tokens"
              value={budget}
              onInput={({ currentTarget }) => setBudget(currentTarget.value)}
            />
          </label>
          {cuts?.json === json ? (
            <Cuts {...cuts} />
          ) : (
            <p>
              <Sentence text={whyNoCuts ?? 'Enter a number to see what would be cut.'} />
            </p>
          )}
        </div>
      )}
      {answer.isPreview && (
        <div class="preview">
          <Changes changes={answer.changes} unsafeNote="unsafe" />
        </div>
      )}
      <Timeline
        turns={answer.turns}
        isPreview={answer.isPreview}
        tokens={answer.isPreview ? undefined : tokens?.turns}
        cuts={answer.isPreview ? undefined : cuts?.changes}
      />
    </>
  );
}

function Cuts({ changes, repairs, patch, tokens }: Awaited<ReturnType<typeof engine.cuts>>) {
  if (changes.length === 0) return <p>It fits, so nothing is cut.</p>;
  const steps = count(changes.length, 'cut') + (repairs.length > 0 ? ` and ${count(repairs.length, 'repair')}` : '');
  return (
    <>
      <p>
        {steps} would leave about {count(tokens, 'token')}.
      </p>
      <button type="button" onClick={() => applyPatch(patch, `Made ${steps}.`)}>
        Trim
      </button>
    </>
  );
}
