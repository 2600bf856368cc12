// Calls in the AI SDK's messages that were made before this request, perhaps for another target.

import { isObject, type Members } from '../core/plain/members.js';

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Whether the SDK's `context` is that of a call which has waited for approval. */
export function isApproved(context: unknown): boolean {
  const { toolCallId, messages } = Object(context);
  const asks = (part: unknown) =>
    isObject(part) && part.type === 'tool-approval-request' && part.toolCallId === toolCallId;
  return listOf(messages).some((message) => listOf(Object(message).content).some(asks));
}

function renamedPart(part: unknown, names: ReadonlyMap<string, string>): unknown {
  if (!isObject(part) || part.providerExecuted || typeof part.toolCallId !== 'string') return part;
  // A UI message has the name of a static tool in its part's type.
  const [key, prefix] = 'toolName' in part ? ['toolName', ''] : ['type', 'tool-'];
  const name = names.get(String(part[key]).slice(prefix.length));
  return name === undefined ? part : { ...part, [key]: `${prefix}${name}` };
}

/** A copy of UI or model messages, in which each call and result has the name that `names` gives for its own. */
export function withNames<Message>(messages: readonly Message[], names: ReadonlyMap<string, string>): Message[] {
  return messages.map((message) => {
    const { parts, content }: Members = Object(message);
    const [key, list] = parts ? ['parts', parts] : ['content', content];
    return Array.isArray(list) ? { ...message, [key]: list.map((part) => renamedPart(part, names)) } : message;
  });
}
