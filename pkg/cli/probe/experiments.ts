// Runs a trial, or finds a limit, and says what that showed.
import { explain } from '../core.js';
import type { Outcome } from './endpoint.js';
import type { Body } from './requests.js';
import type { Claim, Limit, Trial } from './trials.js';

export type Send = (body: Body) => Promise<Outcome>;

/** What one experiment showed. */
export interface Observation {
  title: string;
  row: Claim;
  /** The largest or the faulty request that was taken, and the smallest that was refused. */
  accepted?: Body;
  refused?: { body: Body; message: string };
  /** Why it showed nothing. */
  doubt?: string;
}

const twinDoubt = (outcome: Outcome) =>
  outcome.verdict === 'accepted' ? undefined : `the valid request was not taken either (${outcome.message})`;

/** A 500 is a refusal if its words are known to mean the very rule that is being tried. */
function judged(outcome: Outcome, { rule }: Claim): Outcome {
  if (outcome.verdict !== 'unclear' || !outcome.failure) return outcome;
  const isKnown = explain(outcome.failure, '', {}).some((cause) => cause.knownWording && cause.rule === rule);
  return isKnown ? { verdict: 'refused', message: outcome.failure } : outcome;
}

export async function runTrial({ title, row, twin, faulty }: Trial, send: Send): Promise<Observation> {
  const outcome = judged(await send(faulty), row);
  if (outcome.verdict === 'accepted') return { title, row, accepted: faulty };
  const doubt = outcome.verdict === 'unclear' ? outcome.message : twinDoubt(await send(twin));
  return doubt ? { title, row, doubt } : { title, row, refused: { body: faulty, message: outcome.message } };
}

/** The most requests that finding a limit takes: both ends, and each halving. */
export const mostRequests = ({ lowest, highest }: Limit): number => 2 + Math.ceil(Math.log2(highest - lowest));

export async function findLimit({ title, row, request, lowest, highest }: Limit, send: Send): Promise<Observation> {
  const ends = { title, row: row(highest), twin: request(lowest), faulty: request(highest) };
  const first = await runTrial(ends, send);
  if (!first.refused) return { ...first, title: `${title}, up to ${highest}` };
  let { message } = first.refused;
  let taken = lowest;
  let refused = highest;
  while (refused - taken > 1) {
    const middle = Math.floor((taken + refused) / 2);
    const outcome = judged(await send(request(middle)), ends.row);
    if (outcome.verdict === 'unclear') return { title, row: ends.row, doubt: outcome.message };
    if (outcome.verdict === 'accepted') taken = middle;
    else {
      refused = middle;
      message = outcome.message;
    }
  }
  return {
    title: `${title}, past ${taken}`,
    row: row(taken),
    accepted: request(taken),
    refused: { body: request(refused), message },
  };
}
