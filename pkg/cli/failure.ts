import { getSystemErrorMap } from 'node:util';
import { engine } from '../core/engine.js';

export const Exit = { clean: 0, faulty: 1, failed: 2 } as const;
export type Exit = (typeof Exit)[keyof typeof Exit];

/** Why toolvet could not do what was asked, with lines that say more or what to do. */
export class Failure extends Error {
  readonly details: readonly string[];

  constructor(message: string, ...details: string[]) {
    super(message);
    this.details = details;
  }
}

/** Past this, a list of choices is no help. */
const MOST_CHOICES = 40;

/** The failure for a word that is none of `choices`. */
export function unknown(kind: string, word: string, choices: readonly string[]): Failure {
  const hasWord = (choice: string) => word.length > 3 && choice.toLowerCase().includes(word.toLowerCase());
  const likely = engine.call('nearest', word, JSON.stringify(choices)) ?? choices.find(hasWord);
  const more =
    choices.length > MOST_CHOICES
      ? `\`toolvet ${kind === 'rule' ? 'rules' : 'COMMAND --help'}\` lists them.`
      : `The choices are ${choices.join(', ')}.`;
  return new Failure(`unknown ${kind} \`${word}\`${likely ? `: did you mean \`${likely}\`?` : ''}`, more);
}

/** What went wrong, in words. For a system error that is "permission denied", without the code, the call and the path. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  return (errno !== undefined && getSystemErrorMap().get(errno)?.[1]) || error.message;
}
