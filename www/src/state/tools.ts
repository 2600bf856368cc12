// The input's tools, which of them is chosen, and how a place in one is named.
import { isWithin, tokens } from 'toolvet/source';
import type { Analysis } from '../engine/analyze.js';
import { NAME_MAPS } from '../schema.js';
import { understood } from './document.js';
import { toolIndex } from './layout.js';

type Tool = Analysis['tools'][number];

export const functionTools = (): Tool[] => understood.value?.tools.filter(({ kind }) => kind === 'function') ?? [];

export const chosenTool = (): Tool | undefined => functionTools()[toolIndex.value] ?? functionTools()[0];

/** The function tool that has the place at `pointer`. */
export const toolAt = (pointer: string): Tool | undefined =>
  functionTools().find((tool) => isWithin(pointer, tool.pointer));

/** Has the form and "Try a call" show the tool that has this place, if one does. */
export function followTool(pointer: string): void {
  const tool = toolAt(pointer);
  if (tool) toolIndex.value = functionTools().indexOf(tool);
}

/** The parameter at `pointer`, such as `shelves[].floor`. It is empty for a place outside the parameters. */
function parameterAt(pointer: string): string {
  const root = understood.value?.kind === 'schema' ? '' : toolAt(pointer)?.schemaPointer;
  if (root === undefined || !isWithin(pointer, root)) return '';
  if (pointer === root && root !== '') return 'parameters';
  let path = '';
  let isName = false;
  for (const token of tokens(pointer.slice(root.length))) {
    if (isName) path += path ? `.${token}` : token;
    else if (token === 'items') path += '[]';
    isName = !isName && NAME_MAPS.has(token);
  }
  return path;
}

/** Which tool and which parameter a finding or a change is about, since its message may only say "this object". */
export const placeName = ({ tool, pointer }: { tool?: string; pointer: string }): string =>
  [tool, parameterAt(pointer)].filter(Boolean).join(' › ');
