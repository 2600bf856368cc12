// The package's own files. The command is built into dist/cli.
import { readFileSync } from 'node:fs';

/** A JSON file of the package, by its path from dist/. */
export const readPackaged = <Value>(path: string): Value =>
  JSON.parse(readFileSync(new URL(`../${path}`, import.meta.url), 'utf8'));

export const version = (): string => readPackaged<{ version: string }>('../package.json').version;
