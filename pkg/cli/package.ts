// The package's own files. The command is built into dist/cli.
import { readFileSync } from 'node:fs';

/** A file or a folder of the package, by its path from dist/. */
export const packaged = (path: string): URL => new URL(`../${path}`, import.meta.url);

export const readPackaged = <Value>(path: string): Value => JSON.parse(readFileSync(packaged(path), 'utf8'));

export const version = (): string => readPackaged<{ version: string }>('../package.json').version;
