// What needs `toolvet/history`. That is several times the size of the checker, so it is loaded on first use.
import type { Api, Target } from 'toolvet';
import type { TranslateOptions, TrimOptions } from 'toolvet/history';
import { indented, isWithin, JsonSource, spanOf } from 'toolvet/source';

/** Where a request keeps its conversation, for the APIs that do not call it `messages`. */
const HISTORY_KEYS: Partial<Record<Api, string>> = {
  responses: 'input',
  interactions: 'input',
  'generate-content': 'contents',
};

/** Only a request can be translated, so an API's bare list of turns is put into one. `root` is where the input then is. */
function asRequest(json: string, api?: Api): { request: string; root: string } {
  if (!api || !json.trimStart().startsWith('[')) return { request: json, root: '' };
  const key = HISTORY_KEYS[api] ?? 'messages';
  return { request: `{"${key}":${json.trim()}}`, root: `/${key}` };
}

/** The request for another provider as text, with what was left out and what that provider would still refuse. */
export async function translation(json: string, options: TranslateOptions) {
  const { translate } = await import('toolvet/history');
  const { request, root } = asRequest(json, options.from?.api);
  const { request: translated, changes, losses, report } = translate(request, { ...options, lossy: true });
  const inInput = <Note extends { pointer: string }>(note: Note): Note => ({
    ...note,
    pointer: isWithin(note.pointer, root) ? note.pointer.slice(root.length) : '',
  });
  const output = indented(translated);
  const source = new JsonSource(output);
  const errors = report.findings
    .filter(({ severity }) => severity === 'error')
    .map(({ message, pointer, atKey }) => ({ message, span: spanOf(source, { pointer, atKey }) }));
  return { output, changes: changes.map(inInput), losses: losses.map(inInput), errors };
}

export async function tokens(json: string, target: Target) {
  const { estimateParts } = await import('toolvet/history');
  return estimateParts(json, target);
}

/** What would go for the conversation to fit a budget. */
export async function cuts(json: string, options: TrimOptions) {
  const { trim } = await import('toolvet/history');
  const { changes, repairs, patch, tokens } = trim(json, options);
  return { changes, repairs, patch, tokens };
}
