#!/usr/bin/env node
import { type Command, type CommandName, parseArguments } from './arguments.js';
import { check } from './commands/check.js';
import { Exit } from './failure.js';
import { help } from './help.js';
import { version } from './package.js';
import { printFailure, stderr, stdout } from './terminal/output.js';

/** `check` has to start quickly, so nothing that only the others need is set up for it. */
const commands: Record<CommandName, () => Promise<Command>> = {
  check: async () => check,
  fix: async () => (await import('./commands/fix.js')).fix,
  convert: async () => (await import('./commands/convert.js')).convert,
  translate: async () => (await import('./commands/translate.js')).translate,
  trim: async () => (await import('./commands/trim.js')).trim,
  rules: async () => (await import('./commands/rules.js')).rules,
  explain: async () => (await import('./commands/explain.js')).explain,
  probe: async () => (await import('./commands/probe.js')).probe,
  editor: async () => (await import('./commands/editor.js')).editor,
};

async function run(): Promise<Exit> {
  const args = parseArguments(process.argv.slice(2));
  for (const output of [stdout, stderr]) output.chooseColor(args.flags.color);
  if (args.flags.version) stdout.line(version());
  else if (args.flags.help) stdout.line(help(args.command));
  else if (!args.command) {
    stderr.line(help());
    return Exit.failed;
  } else return (await commands[args.command]())(args);
  return Exit.clean;
}

async function main(): Promise<void> {
  let exit: Exit = Exit.failed;
  try {
    const outcome = await run();
    stdout.flush();
    exit = outcome;
  } catch (error) {
    printFailure(error);
  }
  stderr.flush();
  // A module that was checked may have left timers or sockets open.
  process.exit(exit);
}

void main();
