// A JSON file, with or without comments.
import { type CheckOptions, check, type JsonPatch, outline } from 'toolvet';
import { JsonSource, spanOf } from 'toolvet/source';
import { containerOf, indentAt, patchContainer } from './patch.js';
import type { Edit, Problem } from './problem.js';
import { isSurelyTool } from './recognize.js';

export function problemsInJson(text: string, options: CheckOptions): Problem[] {
  const source = new JsonSource(text, { comments: true });
  const { kind, model, findings } = check(source.json, options);
  if (kind === 'unknown' || kind === 'schema' || findings.length === 0) return [];

  const { tools, turns } = outline(source.json, options);
  const value: unknown = JSON.parse(source.json);
  const isMeant =
    tools.some((tool) => isSurelyTool(tool, value)) ||
    turns.some(({ blocks }) => blocks.some((block) => block.kind === 'call' || block.kind === 'result')) ||
    (kind === 'request' && model !== undefined && turns.length > 0);
  if (!isMeant) return [];

  const editOf = (patch: JsonPatch): Edit => {
    const pointer = containerOf(patch);
    const { start, end } = source.locate(pointer);
    return { start, end, text: patchContainer(text.slice(start, end), pointer, indentAt(text, start), patch) };
  };
  return findings.map((finding) => {
    const { fix } = finding;
    return { finding, span: spanOf(source, finding), edit: fix && (() => editOf(fix.patch)) };
  });
}
