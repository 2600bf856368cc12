// LangChain's message instances. The core reads each as a plain object, and an edited or a new one becomes an instance.

import { isObject, isRecord, type Members } from './members.js';

interface Message extends Members {
  _getType(): string;
}

type MessageClass = new (fields: Members) => Message;

export const isMessageInstance = (value: unknown): value is Message =>
  isObject(value) && typeof value._getType === 'function';

/** A message's `type` and fields. Its `toJSON` would rename some, and turn bytes and dates into plain objects. */
export const membersOf = (message: Message): [string, unknown][] =>
  Object.entries({ ...message, type: message._getType() }).filter(
    ([key, value]) => !key.startsWith('lc_') && value !== undefined,
  );

/** An artifact is never sent, and may be anything. */
const plainMessage = (item: unknown) =>
  isMessageInstance(item) ? { ...Object.fromEntries(membersOf(item)), artifact: undefined } : item;

/** A list of messages, or an object with one, that has plain objects in place of instances. */
export function withPlainMessages(input: unknown): unknown {
  // With a model it is a request, which is not searched.
  const list = isRecord(input) && !input.model ? input.messages : input;
  if (!Array.isArray(list) || !list.some(isMessageInstance)) return input;
  return list === input ? list.map(plainMessage) : { ...(input as Members), messages: list.map(plainMessage) };
}

const CLASS_NAMES: Record<string, string> = { human: 'HumanMessage', ai: 'AIMessage', tool: 'ToolMessage' };

/**
 * Stands in for a class of which the conversation has no instance, since toolvet does not load LangChain. LangChain
 * knows a message by its base class and its type, in `instanceof` too, and stores it under its `lc_name`.
 */
function standIn(sibling: Message, type: string): MessageClass {
  // The base class is the last one that has messages' methods.
  let base = Object.getPrototypeOf(sibling);
  while (isMessageInstance(Object.getPrototypeOf(base))) base = Object.getPrototypeOf(base);
  return class extends (base.constructor as MessageClass) {
    static lc_name = () => CLASS_NAMES[type];

    constructor(fields: Members) {
      super(fields);
      Object.assign(this, type === 'ai' && { tool_calls: [], invalid_tool_calls: [] }, fields, { type });
    }

    override _getType(): string {
      return type;
    }
  };
}

/**
 * The instance for the plain form of a message. Anything else is returned as it is.
 *
 * @param before What it was made from. If that has the same type, its class is kept.
 * @param siblings One instance of each class in the conversation, by the name of the class.
 */
export function toInstance(plain: unknown, before: unknown, siblings: Map<string, Message>): unknown {
  const [sibling] = siblings.values();
  if (!sibling || !isObject(plain) || typeof plain.type !== 'string') return plain;
  const { type, ...fields } = plain as Members & { type: string };
  // A constructor may add to the content, which the input shares.
  if (Array.isArray(fields.content)) fields.content = [...fields.content];
  const like = isMessageInstance(before) && before._getType() === type ? before : siblings.get(CLASS_NAMES[type] ?? '');
  if (!like && !CLASS_NAMES[type]) return plain;
  return new (like ? (like.constructor as MessageClass) : standIn(sibling, type))(fields);
}

/** One instance of each class among `items`, by the name under which LangChain stores it. */
export const instancesIn = (items: unknown[]): Map<string, Message> =>
  new Map(items.filter(isMessageInstance).map((message) => [String((message.lc_id as string[]).at(-1)), message]));
