const CHUNK = 512;

/** A list that is quick to edit anywhere. On one long array, each `splice` would move all that follows it. */
export class ChunkedList<Item> {
  length: number;
  readonly #chunks: Item[][] = [];
  // The chunk that was used last, and the index of its first item, because a patch mostly works its way along.
  #current = 0;
  #start = 0;

  constructor(items: Item[]) {
    this.length = items.length;
    for (let i = 0; i <= items.length; i += CHUNK) this.#chunks.push(items.slice(i, i + CHUNK));
  }

  at(index: number): Item | undefined {
    return this.#seek(index)[index - this.#start];
  }

  insert(index: number, item: Item): void {
    const chunk = this.#seek(index);
    chunk.splice(index - this.#start, 0, item);
    this.length++;
    if (chunk.length > 2 * CHUNK) this.#chunks.splice(this.#current + 1, 0, chunk.splice(CHUNK));
  }

  remove(index: number): void {
    this.#seek(index).splice(index - this.#start, 1);
    this.length--;
  }

  toArray(): Item[] {
    return this.#chunks.flat();
  }

  /** The chunk that holds an index, or the last one for the end. */
  #seek(index: number): Item[] {
    const chunk = () => this.#chunks[this.#current] as Item[];
    while (index < this.#start) {
      this.#current--;
      this.#start -= chunk().length;
    }
    while (index >= this.#start + chunk().length && this.#current < this.#chunks.length - 1) {
      this.#start += chunk().length;
      this.#current++;
    }
    return chunk();
  }
}
