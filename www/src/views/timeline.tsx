import { useState } from 'preact/hooks';
import type { TrimChange } from 'toolvet/history';
import { reveal } from '../editor/source.js';
import type { Block, Fault, Turn } from '../engine/timeline.js';
import { Icon } from '../ui/icon.js';
import { SEVERITY_TITLES } from '../ui/issue-text.js';
import { JumpNote } from '../ui/jump-note.js';
import { usePaged } from '../ui/paged.js';
import { count } from '../words.js';

/** In a conversation longer than this, the turns that are far from any fault, repair or cut are folded. */
const LONGEST_UNFOLDED = 30;
const CONTEXT_TURNS = 2;
const UNFOLD_STEP = 20;

const isNoteworthy = ({ faults, blocks }: Turn) =>
  faults.length > 0 || blocks.some(({ faults, isNew }) => isNew || faults.length > 0);

const CUT_TITLES = { removed: 'removed', shortened: 'shortened', reasoning: 'loses its reasoning' };

/** Each row is a turn, or a run of folded turns. */
function fold(turns: Turn[], unfolded: ReadonlySet<number>, cuts: TrimChange[]): (Turn | Turn[])[] {
  const edges = new Set(cuts.flatMap(({ start, end }) => [start, end - 1, end]));
  const rows: (Turn | Turn[])[] = [];
  turns.forEach((turn, i) => {
    const isShown =
      turns.length <= LONGEST_UNFOLDED ||
      unfolded.has(i) ||
      edges.has(i) ||
      i < CONTEXT_TURNS ||
      i >= turns.length - CONTEXT_TURNS ||
      turns.slice(i - CONTEXT_TURNS, i + CONTEXT_TURNS + 1).some(isNoteworthy);
    const last = rows.at(-1);
    if (isShown) rows.push(turn);
    else if (Array.isArray(last)) last.push(turn);
    else rows.push([turn]);
  });
  return rows;
}

interface Props {
  turns: Turn[];
  /** Whether the turns are those of a repair, and so have no place in the text. */
  isPreview: boolean;
  /** An estimate for each turn. */
  tokens?: number[];
  /** What a budget would take out. */
  cuts?: TrimChange[];
}

export function Timeline({ turns, isPreview, tokens, cuts = [] }: Props) {
  const [unfolded, setUnfolded] = useState<ReadonlySet<number>>(new Set());
  const [rows, more] = usePaged(fold(turns, unfolded, cuts));
  const cutOf = (position = -1) => cuts.find(({ start, end }) => start <= position && position < end)?.kind;
  const unfold = (run: Turn[]) =>
    setUnfolded(new Set([...unfolded, ...run.slice(0, UNFOLD_STEP).map(({ position }) => position)]));
  return (
    <>
      <ol class="timeline" aria-label="Turns">
        {rows.map((row) =>
          Array.isArray(row) ? (
            <li key={row[0]?.position}>
              <button type="button" class="more" onClick={() => unfold(row)}>
                {count(row.length, 'turn')} {cutOf(row[0]?.position) ?? 'without faults'}
              </button>
            </li>
          ) : (
            <TurnRow
              key={row.pointer}
              turn={row}
              isPreview={isPreview}
              tokens={tokens?.length === turns.length ? tokens[row.position] : undefined}
              cut={cutOf(row.position)}
            />
          ),
        )}
      </ol>
      {more}
    </>
  );
}

interface TurnProps {
  turn: Turn;
  isPreview: boolean;
  tokens?: number;
  cut?: TrimChange['kind'];
}

function TurnRow({ turn, isPreview, tokens, cut }: TurnProps) {
  const [blocks, more] = usePaged(turn.blocks, 20);
  return (
    <li class={cut === 'removed' ? 'turn turn-removed' : 'turn'}>
      <p class="turn-role">
        <b title={turn.pointer}>{turn.label || '–'}</b> {turn.role}
        {tokens !== undefined && <small>{count(tokens, 'token')}</small>}
        {cut && <small class="warning">{CUT_TITLES[cut]}</small>}
      </p>
      <div class="turn-blocks">
        {blocks.map((block) => (
          <BlockCard key={block.pointer} block={block} isPreview={isPreview} />
        ))}
        {more}
        <Faults faults={turn.faults} isPreview={isPreview} />
      </div>
    </li>
  );
}

function BlockCard({ block, isPreview }: { block: Block; isPreview: boolean }) {
  const { kind, name, id, preview, pointer, partner, partnerTurn, faults, isNew } = block;
  const isLink = kind === 'call' || kind === 'result';
  const other = kind === 'call' ? 'result' : 'call';
  const grade = faults.find(({ severity }) => severity === 'error')?.severity ?? faults[0]?.severity;
  return (
    <div class={`block block-${kind} ${grade ? `block-${grade}` : partner ? 'block-joined' : ''}`}>
      <button type="button" class="block-body" disabled={isPreview} onClick={() => reveal(pointer)}>
        {kind !== 'text' && (
          <span class="block-title">
            <span class="badge">{kind}</span> <b class="mono">{name}</b> <span class="mono">{id}</span>
          </span>
        )}
        <span class={isLink ? 'block-preview mono' : 'block-preview'}>{preview || '(empty)'}</span>
      </button>
      {isLink &&
        (partner ? (
          <button type="button" class="link block-partner" disabled={isPreview} onClick={() => reveal(partner)}>
            <Icon name="link" /> {other} in turn {partnerTurn}
          </button>
        ) : (
          <span class={`block-partner ${grade ?? ''}`}>no {other}</span>
        ))}
      {isNew && <span class="block-partner block-new">repaired</span>}
      <Faults faults={faults} isPreview={isPreview} />
    </div>
  );
}

const Faults = ({ faults, isPreview }: { faults: Fault[]; isPreview: boolean }) => (
  <>
    {faults.slice(0, 5).map(({ severity, message, pointer }) => (
      <JumpNote
        key={message}
        severity={severity}
        label={SEVERITY_TITLES[severity]}
        message={message}
        onJump={isPreview ? undefined : () => reveal(pointer)}
      />
    ))}
  </>
);
