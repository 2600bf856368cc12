import { parseExactly } from '../core/integers.js';
import type { Api, Call, Delta, Failure, Joined } from '../generated/types.js';
import { engine } from './engine.js';
import { Following } from './following.js';
import type { Reader } from './read.js';
import { Gathering } from './run.js';

/** How JSON spells a lone first half, at the end of a string. */
const HALF_PAIR = /\\ud[89ab][0-9a-f]{2}"/i;

/** A call whose arguments may still be arriving. It is for showing, and `read` does not take it. */
export interface PartialCall {
  readonly partial: true;
  /** The tool's original name. If the set has no such tool, the name that the model wrote. */
  name: string;
  /** The tool's original namespace. */
  namespace?: string | undefined;
  id?: string | undefined;
  /** The arguments so far, in the original tool's shape. It grows in place, and is `undefined` until they begin. */
  value: unknown;
  /** Set as soon as the call can no longer become valid. */
  failure?: Failure | undefined;
}

/** Any call but a partial one. */
export type Whole<Given> = Given extends PartialCall ? never : Given;

/** The part of a stream that joins its events. */
interface Joiner {
  push(event: unknown): void;
  /** The calls so far, without their arguments. */
  joined(): readonly Joined[];
  /** The same, with them. */
  calls(): Call[];
  textOf(slot: number): string;
}

/** Stands in front of a joiner, and follows its calls from the first time that they are asked for. */
export class Partials {
  readonly #joiner: Joiner;
  readonly #api: Api;
  readonly #reader: Reader;
  readonly #bySlot: (Following | undefined)[] = [];
  /** The latest event, if it was joined by itself and only added to one text. */
  #lonePiece: { event: string; slot: number } | undefined;
  /** The events since then that do the same. Their call has their text, and the joiner does not yet. */
  #run: { gathering: Gathering; call: Following } | undefined;
  #isEndingRun = false;

  constructor(joiner: Joiner, api: Api, reader: Reader) {
    this.#joiner = joiner;
    this.#api = api;
    this.#reader = reader;
  }

  /** Takes an event if it only goes on with the current run. Any other is the joiner's. */
  takes(event: unknown): boolean {
    const run = this.#run;
    const piece = run?.gathering.take(event);
    if (piece === undefined) this.endRun();
    else run?.call.append(piece);
    return piece !== undefined;
  }

  /** Brings the joiner up to date. */
  endRun(): void {
    const merged = this.#run?.gathering.merged();
    this.#run = undefined;
    if (merged === undefined) return;
    this.#isEndingRun = true;
    try {
      this.#joiner.push(merged);
      this.#joiner.joined();
    } finally {
      this.#isEndingRun = false;
    }
  }

  list(): PartialCall[] {
    if (this.#run !== undefined) {
      this.#run.call.grow();
      // Only the joiner can say that the call is whole.
      if (this.#run.call.awaitsVerdict) this.endRun();
    }
    const joinedCalls = this.#joiner.joined();
    const list = new Array<PartialCall>(joinedCalls.length);
    let wholeCalls: Call[] | undefined;
    for (let position = 0; position < list.length; position++) {
      const joined = joinedCalls[position] as Joined;
      const call = this.#follow(joined);
      // Until its name comes, a call's text cannot be judged.
      if (joined.call.name !== '') call.grow();
      if (!joined.call.truncated && call.needsReading()) {
        this.endRun();
        wholeCalls ??= this.#joiner.calls();
        call.read(wholeCalls[position] as Call);
      }
      const { name, namespace } = call.tool ?? joined.call;
      list[position] = { partial: true, name, namespace, id: joined.call.id, value: call.value, failure: call.failure };
    }
    if (this.#lonePiece !== undefined) this.#startRun(this.#lonePiece);
    return list;
  }

  #follow(joined: Joined): Following {
    const known = this.#bySlot[joined.slot];
    if (known?.follows(joined)) return known;
    this.endRun();
    const call = new Following(this.#reader, joined, this.#joiner.textOf(joined.slot));
    this.#bySlot[joined.slot] = call;
    return call;
  }

  /** Is told what each batch of events, given as JSON, has done to the texts. */
  hear(events: string[], deltas: Delta[]): void {
    if (this.#isEndingRun) return;
    for (const delta of deltas) this.#bySlot[delta.slot]?.apply(delta);
    const [event] = events;
    const [delta] = deltas;
    const isLone = events.length === 1 && deltas.length === 1 && event !== undefined && delta?.replaces === false;
    // An event that ends in half of a surrogate pair has left something for the next one.
    this.#lonePiece = isLone && !HALF_PAIR.test(event) && delta.text !== '' ? { event, slot: delta.slot } : undefined;
  }

  #startRun({ event, slot }: { event: string; slot: number }): void {
    this.#lonePiece = undefined;
    const call = this.#bySlot[slot];
    if (call === undefined || call.awaitsVerdict) return;
    const run = engine.call('runOf', this.#api, event);
    if (run !== null) this.#run = { gathering: new Gathering(parseExactly(event), run), call };
  }
}
