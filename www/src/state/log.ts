// Moves among the requests of a text that holds several.
import { reveal } from '../editor/source.js';
import { engine } from '../engine/client.js';
import type { FailureKind } from '../engine/failures.js';
import { messageOf } from '../words.js';
import { current, replacements, requestIndex, text } from './document.js';
import { notify } from './layout.js';

export function goToRequest(index: number): void {
  requestIndex.value = index;
  reveal('', { takesFocus: false });
}

/** After the last of `requests`, it goes on from the first. */
const nextOf = (requests: number[]) => requests.find((index) => index > requestIndex.value) ?? requests[0];

export function goToNextOf({ requests }: FailureKind): void {
  goToRequest(nextOf(requests) ?? requestIndex.value);
}

/** Whether there may be something to mend in the request. A rate limit or a cut line shows nothing of the kind. */
export const blamesRequest = ({ sort }: FailureKind): boolean => sort === 'refused' || sort === 'faulty';

const requestsOf = (kinds: FailureKind[]) => kinds.flatMap(({ requests }) => requests).sort((a, b) => a - b);

export async function goToFailing(): Promise<void> {
  try {
    const kinds = await engine.failureKinds(current.value);
    const index = nextOf(requestsOf(kinds.filter(blamesRequest)));
    if (index === undefined) notify('No request was refused or has an error.');
    else if (index === requestIndex.value) notify('No other request fails.');
    else goToRequest(index);
  } catch (error) {
    notify(messageOf(error), { isProblem: true });
  }
}

async function goToFirstFailure(): Promise<void> {
  const opened = current.peek();
  // The check of the same text reports what goes wrong here.
  const [first] = (await engine.failureKinds(opened).catch(() => [])).filter(blamesRequest);
  const [index] = first?.requests ?? [];
  const isUntouched = text.peek() === opened.text && requestIndex.peek() === opened.request;
  if (index && isUntouched) goToRequest(index);
}

/** A log that is pasted or opened starts at its commonest failure, as its first request nearly always went through. */
export function openLogsAtFailure(): void {
  // The settings of the text before end at the same signal, and have to be gone first.
  replacements.subscribe((times) => times > 0 && queueMicrotask(goToFirstFailure));
}
