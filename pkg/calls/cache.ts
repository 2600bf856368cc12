import { engine } from '../core/engine.js';
import { cache } from './engine.js';

/** A module has 4 GiB of memory at most, and needs some of it to work in. */
const LARGEST_CACHE = 2 ** 30;

/**
 * Sets how much memory the compiled toolsets may keep between calls, and empties their cache. A set that does not fit
 * still works, and is compiled again when it is next used.
 *
 * @param bytes From 0 to 1 GiB. The default is 32 MiB.
 */
export function setCacheLimit(bytes: number): void {
  if (typeof bytes !== 'number' || !(bytes >= 0 && bytes <= LARGEST_CACHE))
    throw new TypeError(`the cache's limit has to be a number of bytes from 0 to ${LARGEST_CACHE}`);
  cache.bytes = bytes;
  engine.restart();
}
