import {
  type BlockOutline,
  type Change,
  check,
  type Finding,
  type FixOptions,
  fix,
  outline,
  type Role,
  type TurnOutline,
} from 'toolvet';
import { nearest } from './nearest.js';

export type Fault = Pick<Finding, 'severity' | 'message' | 'pointer'>;

export interface Block extends BlockOutline {
  faults: Fault[];
  /** The label of the turn that holds its partner. */
  partnerTurn?: string;
  /** Whether the repair added or changed it. */
  isNew?: boolean;
}

export interface Turn {
  /** Its position among the turns. */
  position: number;
  /** Its index in the request's list, which is what providers' errors give. A turn outside the list has none. */
  label: string;
  pointer: string;
  role: Role;
  blocks: Block[];
  faults: Fault[];
}

function markNewBlocks(turns: Turn[], before: TurnOutline[]): void {
  const contentOf = ({ kind, name, id, preview }: BlockOutline) => JSON.stringify([kind, name, id, preview]);
  const unmatched = Map.groupBy(
    before.flatMap(({ blocks }) => blocks),
    contentOf,
  );
  for (const block of turns.flatMap(({ blocks }) => blocks)) block.isNew = !unmatched.get(contentOf(block))?.pop();
}

/** The conversation with its faults, as it is or as it would be after every repair. */
export function timeline(
  text: string,
  options: FixOptions,
  { isRepaired }: { isRepaired: boolean },
): { turns: Turn[]; changes: Change[] } {
  const { output, report, changes } = isRepaired
    ? fix(text, { ...options, unsafe: true })
    : { output: text, report: check(text, options), changes: [] };
  const turns = outline(output, options).turns.map(
    (turn, i): Turn => ({
      ...turn,
      position: i,
      label: /\/(\d+)$/.exec(turn.pointer)?.[1] ?? '',
      faults: [],
      blocks: turn.blocks.map((block) => ({ ...block, faults: [] })),
    }),
  );
  if (isRepaired) markNewBlocks(turns, outline(text, options).turns);
  const turnAt = new Map(turns.flatMap((turn) => turn.blocks.map(({ pointer }) => [pointer, turn.label])));
  // A block that is a whole turn has the same pointer, and comes later so that it gets the faults.
  const places = new Map(turns.flatMap((turn) => [turn, ...turn.blocks]).map((place) => [place.pointer, place]));
  for (const block of turns.flatMap(({ blocks }) => blocks)) block.partnerTurn = turnAt.get(block.partner ?? '');
  for (const { pointer, severity, message } of report.findings) {
    const faults = nearest(places, pointer)?.faults;
    const same = faults?.find((fault) => fault.message === message);
    if (!same) faults?.push({ severity, message, pointer });
    else if (severity === 'error') same.severity = severity;
  }
  return { turns, changes };
}
