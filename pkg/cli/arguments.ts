import { parseArgs } from 'node:util';
import { type Exit, Failure, unknown } from './failure.js';

const COMMANDS = ['check', 'fix', 'convert', 'translate', 'trim', 'rules', 'explain', 'probe', 'editor'] as const;
export type CommandName = (typeof COMMANDS)[number];

/** One option. It takes a value if `value` names one. */
export interface Flag {
  value?: string;
  short?: string;
  repeats?: true;
  /** Whether `--no-NAME` sets it to false. */
  negates?: true;
  of: readonly CommandName[];
  help: string;
}

const READERS = ['check', 'fix', 'convert', 'translate', 'trim', 'explain'] as const;
const REPORTERS = [...READERS, 'rules'] as const;
const VETTERS = ['check', 'fix'] as const;
const LISTERS = ['check', 'convert'] as const;

/** A browser keeps drafts by origin, and a link names its port, so the port is the same on every run. */
export const EDITOR_PORT = 8658;

export const FLAGS = {
  provider: {
    value: 'NAME',
    short: 'p',
    repeats: true,
    of: [...REPORTERS, 'probe'],
    help: 'The provider. Repeat it, or use commas',
  },
  api: { value: 'NAME', of: READERS, help: "The API, if not the one that the input's shape implies" },
  model: { value: 'NAME', short: 'm', of: [...READERS, 'probe'], help: 'The model, for an input that names none' },
  url: { value: 'URL', of: READERS, help: 'The endpoint, which gives the provider, the API and the model' },
  strict: { negates: true, of: READERS, help: 'Take tools as sent with strict: true, or false' },
  'gemini-field': { value: 'NAME', of: READERS, help: 'parametersJsonSchema (the default) or parameters' },
  server: { value: 'NAME', of: READERS, help: "The name that MCP clients put before a tool's" },
  rule: {
    value: 'NAME=LEVEL',
    repeats: true,
    of: [...VETTERS, 'convert', 'translate', 'trim'],
    help: 'Set a rule to error, warning, advice or off',
  },
  table: { value: 'FILE', repeats: true, of: REPORTERS, help: 'A table of your own, to change or add a provider' },
  advice: { negates: true, of: VETTERS, help: 'Also report what works, but could be better' },
  unsafe: { of: ['fix'], help: 'Also make the repairs that your code has to know about' },
  lossy: { of: ['convert', 'translate'], help: 'Go on without what cannot be sent' },
  from: { value: 'NAME', of: ['translate'], help: 'The provider that the request was written for' },
  'from-api': { value: 'NAME', of: ['translate'], help: 'Its API, if the shape does not show it' },
  'from-model': { value: 'NAME', of: ['translate'], help: 'Its model, if the request names none' },
  'max-tokens': { value: 'N', of: ['trim'], help: 'The most input tokens that the request may have' },
  margin: { value: 'SHARE', of: ['trim'], help: "The share to leave free for the estimate's error (default: 0.1)" },
  'keep-turn': { value: 'INDEX', repeats: true, of: ['trim'], help: 'A turn that stays whole, counted from 0' },
  'keep-tool': { value: 'NAME', repeats: true, of: ['trim'], help: 'A tool whose results stay whole' },
  diff: { of: ['fix'], help: 'Print the changes, and write nothing' },
  'max-warnings': { value: 'N', of: VETTERS, help: 'Exit with 1 if there are more than N warnings' },
  format: { value: 'NAME', short: 'f', of: REPORTERS, help: 'pretty or json' },
  mcp: { of: LISTERS, help: 'Take the tools of a live server: --mcp URL, or --mcp -- COMMAND' },
  'mcp-config': {
    value: 'FILE',
    of: LISTERS,
    help: "Take the tools of all servers in a client's mcp.json as one list",
  },
  prefix: { negates: true, of: LISTERS, help: 'With --mcp-config: name each tool SERVER__TOOL (default: yes)' },
  header: { value: '"NAME: VALUE"', repeats: true, of: LISTERS, help: 'A header for --mcp URL' },
  env: {
    value: 'NAME[=VALUE]',
    repeats: true,
    of: LISTERS,
    help: 'A variable for a server that toolvet starts, or for a module',
  },
  timeout: {
    value: 'SECONDS',
    of: [...LISTERS, 'probe'],
    help: 'How long to wait for a module or a server (default: 30)',
  },
  'key-env': { value: 'VARIABLE', of: ['probe'], help: 'The environment variable that has the API key' },
  output: { value: 'FILE', short: 'o', of: ['probe'], help: 'Where the table goes (default: toolvet.table.json)' },
  name: { value: 'NAME', of: ['probe'], help: "The provider's name in the table (default: probed)" },
  yes: { short: 'y', of: ['probe'], help: 'Send the requests without asking' },
  port: { value: 'N', of: ['editor'], help: `The port, or 0 for any that is free (default: ${EDITOR_PORT})` },
  'stdin-filename': { value: 'PATH', of: READERS, help: 'Read standard input as if it were this file' },
  config: {
    value: 'FILE',
    short: 'c',
    negates: true,
    of: REPORTERS,
    help: 'The config file (default: the nearest one)',
  },
  color: { negates: true, of: COMMANDS, help: 'Use colour (default: on a terminal, unless NO_COLOR is set)' },
  help: { short: 'h', of: COMMANDS, help: 'Show this help' },
  version: { short: 'v', of: COMMANDS, help: 'Show the version' },
} as const satisfies Record<string, Flag>;

type ValueOf<F> = F extends { repeats: true }
  ? string[]
  : (F extends { value: string } ? string : true) | (F extends { negates: true } ? false : never);

export type Flags = { -readonly [Name in keyof typeof FLAGS]?: ValueOf<(typeof FLAGS)[Name]> };

/** A command line. */
export interface Arguments {
  command?: CommandName;
  flags: Flags;
  operands: string[];
}

export type Command = (args: Arguments) => Promise<Exit>;

/** `word`, if it is one of `choices`. */
export function oneOf<Choice extends string>(kind: string, word: string, choices: readonly Choice[]): Choice {
  if (!choices.includes(word as Choice)) throw unknown(kind, word, choices);
  return word as Choice;
}

export function parseArguments(args: string[]): Arguments {
  const table = new Map<string, Flag>(Object.entries(FLAGS));
  const options = Object.fromEntries(
    [...table].map(([name, { value, short }]) => [
      name,
      { type: value ? 'string' : 'boolean', ...(short && { short }) } as const,
    ]),
  );
  // The library's own refusals suggest nothing, so its tokens are judged here.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const asksForHelp = positionals[0] === 'help';
  const [word, ...operands] = asksForHelp ? positionals.slice(1) : positionals;
  if (word && /[./\\]/.test(word)) throw new Failure(`\`${word}\` is no command`, `To check it: toolvet check ${word}`);
  const command = word === undefined ? undefined : oneOf('command', word, COMMANDS);

  const flags: Record<string, string | string[] | boolean> = asksForHelp ? { help: true } : {};
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { rawName, value, inlineValue } = token;
    const name = token.name.replace(/^no-/, '');
    const flag = table.get(name);
    const isNegated = name !== token.name;
    if (!flag || (isNegated && !flag.negates))
      throw unknown(
        'option',
        rawName,
        [...table.keys()].map((known) => `--${known}`),
      );
    if (command && !flag.of.includes(command)) {
      throw new Failure(`\`${command}\` has no option \`${rawName}\``, `It belongs to ${flag.of.join(', ')}.`);
    }
    if (isNegated || !flag.value) {
      if (value !== undefined) throw new Failure(`\`${rawName}\` takes no value`);
      flags[name] = !isNegated;
    } else if (!value || (!inlineValue && value.startsWith('--'))) {
      throw new Failure(`\`${rawName}\` needs a value: --${name} ${flag.value}`);
    } else flags[name] = flag.repeats ? [...((flags[name] as string[] | undefined) ?? []), value] : value;
  }
  return { command, flags, operands };
}
