import type { Call } from 'toolvet';
import { JsonSource } from 'toolvet/source';
import { messageOf } from '../words.js';

export interface Trial {
  /** What to tell the model, if the call must not be run. */
  retry?: string;
  /** For a webhook: the command, or why there is none. */
  curl?: { command: string } | { problem: string };
}

/** @param webhook The pointer of the tool, if it is a webhook. */
export async function tryCall(text: string, call: Call & { arguments: string }, webhook?: string): Promise<Trial> {
  // The validator is several times the size of the checker, and most visits never need it.
  const { toolset, webhookRequest } = await import('toolvet/calls');
  const reading = toolset(text).read(call);
  if (!reading.ok) return { retry: reading.retry };
  if (webhook === undefined) return {};
  const { start, end } = new JsonSource(text).locate(webhook);
  try {
    return { curl: { command: webhookRequest(text.slice(start, end), reading.value).curl } };
  } catch (error) {
    return { curl: { problem: messageOf(error) } };
  }
}
