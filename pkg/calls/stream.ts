import { Binaries } from '../core/binary.js';
import { parseExactly, stringify } from '../core/integers.js';
import type { Api, Call, Joined } from '../generated/types.js';
import { engine } from './engine.js';
import { Framing } from './framing.js';
import { type PartialCall, Partials } from './partial.js';
import type { Reader } from './read.js';
import { parseReply, type Reply } from './reply.js';

/** A call to a function in one API. Chat and Responses have its arguments as text. */
export type CallIn<Shape extends Api> = Call & { arguments: Shape extends 'chat' | 'responses' ? string : unknown };

/** Joins the events of one streamed response. It needs no closing. */
export interface CallStream<Shape extends Api = Api> {
  /**
   * Takes the next event as the SDKs yield them, or the next bytes of a `fetch` response's body.
   *
   * @throws TypeError for an event of another API, a whole response, or text. The stream can go on after that.
   */
  push(event: unknown): void;
  /** The calls so far. One that is not whole, or that a refusal took back, has `truncated`, and reads as that. */
  end(): CallIn<Shape>[];
  /** Each call's arguments so far, in the original tool's shape. Asking after every event takes linear time in all. */
  partial(): PartialCall[];
  /**
   * The reply so far. After the last event, it is the one that the whole response would have given.
   *
   * @throws Error if the provider sent an error, and the response did not come to its end after that.
   */
  reply(): Reply<Shape>;
}

/** Events go to the core in batches of about this many characters, which is several times quicker than one by one. */
const BATCH_LENGTH = 32 << 10;
/** How many forms of event are remembered. */
const MOST_FORMS = 256;

/** One of the texts that the core's deltas build. */
interface Slot {
  text: string;
  /** The arguments that it stands for, once they have been asked for. */
  parsed?: { form: Joined['form']; value: Call['arguments'] };
}

/** Enough of an event to tell which API it is of, if one of the same form has been seen. */
function formOf(event: unknown): unknown {
  if (typeof event !== 'object' || event === null) return undefined;
  const { type, object } = event as { type?: unknown; object?: unknown };
  return type ?? object ?? Object.keys(event)[0];
}

const isBytes = (value: unknown): value is Uint8Array | ArrayBuffer =>
  ArrayBuffer.isView(value) || value instanceof ArrayBuffer;

function parseEvent(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new TypeError('these bytes hold an event that is not JSON. For a whole body or an error, use `receive`');
  }
}

/** All that a stream holds is here as plain values, so it does not matter what becomes of the module's instance. */
class Joining {
  /** Set once the partial values have been asked for. */
  partials: Partials | undefined;
  /** The core's own notes, which do not grow with the arguments. */
  #state: string;
  #calls: Joined[] = [];
  readonly #slots: Slot[] = [];
  readonly #acceptedForms = new Set<unknown>();
  /** All that the events have said besides the calls' arguments, for the core to read again. */
  #transcript = '';
  #framing: Framing | undefined;
  /** Only Converse's events have any. */
  readonly #binaries = new Binaries();
  readonly #stringify: (event: unknown) => string;
  #batch: string[] = [];
  #batchLength = 0;

  constructor(api: Api) {
    this.#state = engine.call('startStream', api);
    this.#stringify = api === 'converse' ? (event) => this.#binaries.stringify(event) : stringify;
  }

  push(event: unknown): void {
    if (isBytes(event)) {
      this.#framing ??= new Framing();
      this.#addTexts(this.#framing.feed(event));
    } else if (!this.partials?.takes(event)) this.#add(event, this.#stringify(event));
  }

  /** One event that is refused takes no other with it. */
  #addTexts(events: string[]): void {
    let refusal: unknown;
    for (const json of events) {
      try {
        const event = parseEvent(json);
        if (!this.partials?.takes(event)) this.#add(event, json);
      } catch (error) {
        refusal ??= error;
      }
    }
    if (refusal) throw refusal;
  }

  #add(event: unknown, json: string): void {
    const form = formOf(event);
    if (this.#acceptedForms.has(form)) {
      this.#batch.push(json);
      this.#batchLength += json.length;
      // The state crosses with each batch, so a batch is at least as long.
      if (this.#batchLength > Math.max(BATCH_LENGTH, this.#state.length)) this.#flush();
      return;
    }
    // An event of a new form goes by itself, so that a wrong one throws here and takes no other with it.
    try {
      this.#flush();
    } finally {
      this.#join([json]);
    }
    if (typeof form === 'string' && this.#acceptedForms.size < MOST_FORMS) this.#acceptedForms.add(form);
  }

  calls(): Call[] {
    this.#catchUp();
    return this.#calls.map((joined) => ({ ...joined.call, arguments: this.#argumentsOf(joined) }));
  }

  joined(): readonly Joined[] {
    this.#flush();
    return this.#calls;
  }

  textOf(slot: number): string {
    return this.#slots[slot]?.text ?? '';
  }

  reply<Shape extends Api>(): Reply<Shape> {
    this.#catchUp();
    const texts = JSON.stringify(Array.from(this.#slots, (slot) => slot?.text ?? ''));
    return parseReply(engine.call('joinedReply', this.#state, this.#transcript, texts), this.#binaries);
  }

  /** Reads all that has been pushed. */
  #catchUp(): void {
    if (this.#framing) this.#addTexts(this.#framing.settle());
    this.partials?.endRun();
    this.#flush();
  }

  #flush(): void {
    const events = this.#batch;
    if (events.length === 0) return;
    this.#batch = [];
    this.#batchLength = 0;
    let refusal: unknown;
    try {
      this.#join(events);
    } catch {
      // A batch that fails changes nothing, so its good events can go again, one at a time.
      for (const event of events) {
        try {
          this.#join([event]);
        } catch (error) {
          refusal ??= error;
        }
      }
    }
    if (refusal) throw refusal;
  }

  #join(events: string[]): void {
    const { state, deltas, calls, transcript } = engine.call('joinEvents', this.#state, `[${events.join(',')}]`);
    this.#state = state;
    this.#calls = calls;
    this.#transcript += transcript;
    for (const { slot, replaces, text } of deltas) {
      const before = replaces ? '' : (this.#slots[slot]?.text ?? '');
      this.#slots[slot] = { text: before + text };
    }
    this.partials?.hear(events, deltas);
  }

  #argumentsOf({ slot: position, form }: Joined): Call['arguments'] {
    const slot = this.#slots[position] ?? { text: '' };
    if (form === 'text') return slot.text;
    if (form === 'withheld') return '';
    if (slot.parsed?.form !== form)
      slot.parsed = { form, value: parseExactly(engine.call('joinedArguments', form, slot.text)) as Call['arguments'] };
    return slot.parsed.value;
  }
}

/** Starts joining a response. An API without streams is refused now, and not when the response has been paid for. */
export function callStream<Shape extends Api>(api: Api, reader: Reader): CallStream<Shape> {
  const joining = new Joining(api);
  return {
    push: (event) => joining.push(event),
    end: () => joining.calls() as CallIn<Shape>[],
    partial() {
      joining.partials ??= new Partials(joining, api, reader);
      return joining.partials.list();
    },
    reply: () => joining.reply(),
  };
}
