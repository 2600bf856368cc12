import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Arguments } from '../arguments.js';
import type { Config } from '../config/config.js';
import { Failure } from '../failure.js';
import { MODULE_FILE } from './documents.js';
import type { Input } from './input.js';
import { generatedPassages, passagesOf } from './passages.js';
import { displayName } from './paths.js';
import { STDIN, TextFile } from './text-file.js';

/** An input that says why it cannot be read when its turn comes, so that the others are still checked. */
const unreadable = (name: string, error: unknown): Input => ({
  name,
  origin: 'named',
  open: () => generatedPassages(() => Promise.reject(error)),
});

function fileInput(path: string, origin: Input['origin'], args: Arguments): Input {
  const name = displayName(path);
  if (MODULE_FILE.test(path)) {
    return {
      name,
      path,
      origin,
      open: () => generatedPassages(async () => (await import('./module.js')).moduleDocuments(path, args)),
    };
  }
  const file = new TextFile(path);
  return { name, path, origin, file, open: (kindOf) => passagesOf(file, { name, origin }, kindOf) };
}

function stdinInput(filename: string | undefined): Input {
  const file = new TextFile(STDIN);
  const path = filename && resolve(filename);
  const name = path ? displayName(path) : '<stdin>';
  return {
    name,
    path,
    origin: 'named',
    file,
    isStdin: true,
    open: (kindOf) => passagesOf(file, { name, origin: 'named' }, kindOf),
  };
}

async function expand(operand: string, from: string, config: Config, args: Arguments): Promise<Input[]> {
  const path = resolve(from, operand);
  let missing: unknown;
  try {
    if (!statSync(path).isDirectory()) return [fileInput(path, 'named', args)];
  } catch (error) {
    missing = error;
  }
  const { filesInFolder, filesOfGlob } = await import('./walk.js');
  const failures: Input[] = [];
  const search = {
    ignores: (found: string) => config.ignores(found),
    onError: (folder: string, error: unknown) => void failures.push(unreadable(displayName(folder), error)),
  };
  const found = missing ? filesOfGlob(operand, from, search) : filesInFolder(path, search);
  if (!found) return [unreadable(displayName(path), missing)];
  const { root, files } = found;
  if (missing && files.length === 0) {
    return [unreadable(operand, new Failure('no file matches it', 'A glob leaves out modules, and what Git ignores.'))];
  }
  return [...files.map((file) => ({ ...fileInput(file, missing ? 'glob' : 'folder', args), root })), ...failures];
}

/**
 * The inputs of a command line, each once.
 *
 * @param otherwise What to read if it names none. If this is empty too, standard input.
 */
export async function findInputs(args: Arguments, config: Config, otherwise: string[] = []): Promise<Input[]> {
  const { command, flags, operands } = args;
  const serverFile = flags['mcp-config'];
  if (serverFile) return [(await import('./mcp-config.js')).serversInput(serverFile, args)];
  if (flags.prefix !== undefined) throw new Failure('`--prefix` and `--no-prefix` are for use with --mcp-config');
  if (flags.mcp) return [(await import('./mcp.js')).serverInput(operands, flags)];
  if (flags.header) throw new Failure('`--header` is for use with --mcp');

  const filename = flags['stdin-filename'];
  if (operands.length === 0 && (filename || otherwise.length === 0)) {
    if ((await import('node:tty')).isatty(STDIN))
      throw new Failure(`name a file, as in \`toolvet ${command} request.json\`, or pipe one in`);
    return [stdinInput(filename)];
  }
  const wanted = operands.length > 0 ? operands : otherwise;
  const from = operands.length > 0 ? process.cwd() : config.folder;
  const inputs = new Map<string, Input>();
  for (const operand of wanted) {
    for (const input of operand === '-' ? [stdinInput(filename)] : await expand(operand, from, config, args)) {
      if (input.origin === 'named' || !inputs.has(input.name)) inputs.set(input.name, input);
    }
  }
  return [...inputs.values()];
}

/** The input of a command that takes one. */
export async function findInput(args: Arguments, config: Config): Promise<Input> {
  const [input, ...others] = await findInputs(args, config);
  if (!input || others.length > 0) throw new Failure(`\`${args.command}\` takes one file`);
  return input;
}
