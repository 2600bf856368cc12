import { apis, providers } from '../generated/catalog.js';
import { type CommandName, FLAGS, type Flag } from './arguments.js';
import { FORMATS } from './report/reporter.js';
import { stdout } from './terminal/output.js';
import { columns, wrap } from './terminal/text.js';

const PAGES: Record<CommandName, { operands: string; summary: string; details: string; examples: string[] }> = {
  check: {
    operands: '[FILE | FOLDER | GLOB | -]...',
    summary: 'Say what a provider would refuse, where and why',
    details:
      'It reads requests, tools, schemas and message lists from JSON, YAML, logs, HAR files, curl commands, Python dicts and Markdown, from a JavaScript or TypeScript module that you name, or from live MCP servers.',
    examples: ['request.json', 'tools/ --provider openai,gemini --strict', 'src/server.ts', '--mcp -- node server.js'],
  },
  fix: {
    operands: '[FILE | FOLDER | GLOB | -]...',
    summary: 'Repair files in place, keeping their layout and comments',
    details: 'What is left is reported as by `check`. Standard input is repaired to standard output.',
    examples: ['conversation.json', 'tools.yaml --provider openai --strict --unsafe --diff'],
  },
  convert: {
    operands: '[FILE | -] --provider NAME',
    summary: "Print any tools as one provider's tool list",
    details: 'The list goes to standard output. What was changed or left out goes to standard error.',
    examples: [
      'tools.json --provider anthropic --strict > anthropic.json',
      '--provider gemini --mcp -- node server.js',
    ],
  },
  translate: {
    operands: '[FILE | -] --provider NAME --model NAME',
    summary: 'Print a whole request as another provider takes it',
    details: 'The request goes to standard output. What was changed or lost goes to standard error.',
    examples: ['request.json --provider anthropic --model claude-sonnet-4-6 > anthropic.json'],
  },
  trim: {
    operands: '[FILE | -] --max-tokens N',
    summary: 'Shorten a conversation to fit, and keep it valid',
    details: 'The request goes to standard output. What was cut goes to standard error.',
    examples: ['run.json --max-tokens 100000 > short.json', 'run.json --max-tokens 8000 --keep-tool read_plan'],
  },
  rules: {
    operands: '',
    summary: 'List the rules',
    details: 'With --provider, only those that are in force for it. Your own tables count.',
    examples: ['--provider bedrock', '--provider probed --table toolvet.table.json'],
  },
  explain: {
    operands: 'RULE | MESSAGE [FILE]',
    summary: "Explain a rule, or a provider's error message",
    details: 'Given the request as well as the message, it points at the place. A message of `-` is standard input.',
    examples: ['orphan-result', '"array schema missing items" request.json'],
  },
  probe: {
    operands: 'URL --model NAME',
    summary: 'Ask a server what it refuses, and write that as a table',
    details:
      'It sends small made-up requests, and first says how many. With --provider, the table builds on the built-in one of that provider. Use the table with --table.',
    examples: ['http://localhost:8080/v1/chat/completions --model smol --provider llamacpp'],
  },
  editor: {
    operands: '',
    summary: 'Serve the web editor on this machine',
    details: 'It prints the address to open, and runs until you stop it. What you paste never leaves the browser.',
    examples: ['', '--port 9000'],
  },
};

const section = (title: string, lines: string[]) => `${stdout.paint('strong', `${title}:`)}\n  ${lines.join('\n  ')}`;
const commandLine = (command: string, rest = '') => `toolvet ${command} ${rest}`.trimEnd();
const names = (list: readonly { name: string }[]) => wrap(list.map(({ name }) => name).join(', '));

function flagRow(command: CommandName, name: string, { short, negates, value, help }: Flag): string[] {
  const isReport = name === 'format' && (command === 'check' || command === 'fix');
  const usage = `${short ? `-${short},` : '   '} --${negates ? '[no-]' : ''}${name}${value ? ` ${value}` : ''}`;
  return [usage, isReport ? FORMATS.join(', ') : help];
}

/** The help for a command, or for them all. */
export function help(command?: CommandName): string {
  const exits = section('Exit codes', ['0  no error', '1  an error in the input', '2  toolvet could not check']);
  if (!command) {
    return [
      'toolvet says offline what a model provider will refuse in your tools, schemas and histories, and repairs it.',
      section('Usage', ['toolvet COMMAND [OPTIONS]', 'toolvet COMMAND --help']),
      section('Commands', columns(Object.entries(PAGES).map(([name, { summary }]) => [name, summary]))),
      section(
        'Examples',
        Object.entries(PAGES).map(([name, { examples }]) => commandLine(name, examples[0])),
      ),
      exits,
    ].join('\n\n');
  }
  const { operands, summary, details, examples } = PAGES[command];
  const flags = Object.entries<Flag>(FLAGS).filter(([, flag]) => flag.of.includes(command));
  return [
    wrap(`${summary}. ${details}`).join('\n'),
    section('Usage', [commandLine(command, `[OPTIONS] ${operands}`)]),
    section('Options', columns(flags.map(([name, flag]) => flagRow(command, name, flag)))),
    ...(command === 'editor' ? [] : [section('Providers', names(providers))]),
    ...(command === 'editor' || command === 'rules' ? [] : [section('APIs', names(apis))]),
    section(
      'Examples',
      examples.map((example) => commandLine(command, example)),
    ),
  ].join('\n\n');
}
