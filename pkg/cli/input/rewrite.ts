import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Failure } from '../failure.js';

/**
 * New contents for a file, written beside it and then renamed over it, so that the file is always whole. Nothing is
 * written until a part differs, and no part is kept in memory.
 */
export class Rewrite {
  readonly #path: string;
  readonly #temporary: string;
  readonly #original: fs.Stats;
  #unchangedBytes = 0;
  #descriptor: number | undefined;

  constructor(path: string) {
    if (!fs.statSync(path).isFile())
      throw new Failure('it is not a file that can be rewritten', 'Pipe it into `toolvet fix -`.');
    // A symbolic link stays, and what it leads to is replaced.
    this.#path = fs.realpathSync(path);
    this.#temporary = join(dirname(this.#path), `.${basename(this.#path).slice(0, 50)}.${process.pid}.tmp`);
    this.#original = fs.statSync(this.#path);
  }

  /** Adds the next part of the file. */
  add(bytes: Uint8Array, isChanged: boolean): void {
    if (isChanged) this.#descriptor ??= this.#open();
    if (this.#descriptor === undefined) this.#unchangedBytes += bytes.length;
    else fs.appendFileSync(this.#descriptor, bytes);
  }

  commit(): void {
    if (this.#descriptor === undefined) return;
    const { uid, gid, mode, mtimeMs, size } = this.#original;
    try {
      fs.fchownSync(this.#descriptor, uid, gid);
    } catch {
      // Only root may give a file away. An editor would leave the new one with its writer too.
    }
    fs.fchmodSync(this.#descriptor, mode);
    fs.fsyncSync(this.#descriptor);
    const now = fs.statSync(this.#path);
    if (now.mtimeMs !== mtimeMs || now.size !== size)
      throw new Failure('something else changed it while it was being repaired');
    this.#close();
    fs.renameSync(this.#temporary, this.#path);
  }

  /** Removes whatever was not committed. */
  discard(): void {
    this.#close();
    fs.rmSync(this.#temporary, { force: true });
  }

  #open(): number {
    // A rename would replace even a read-only file.
    fs.accessSync(this.#path, fs.constants.W_OK);
    fs.copyFileSync(this.#path, this.#temporary, fs.constants.COPYFILE_EXCL);
    fs.truncateSync(this.#temporary, this.#unchangedBytes);
    return fs.openSync(this.#temporary, 'a');
  }

  #close(): void {
    if (this.#descriptor !== undefined) fs.closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
