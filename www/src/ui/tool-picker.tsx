import type { Tool } from '../engine/shapes.js';
import { understood } from '../state/document.js';
import { toolIndex } from '../state/layout.js';
import { Select } from './select.js';

export const functionTools = (): Tool[] => understood.value?.tools.filter(({ kind }) => kind === 'function') ?? [];

export const chosenTool = (): Tool | undefined => functionTools()[toolIndex.value] ?? functionTools()[0];

export function ToolPicker() {
  const tools = functionTools();
  if (tools.length < 2) return null;
  return (
    <Select
      label="Tool"
      value={toolIndex.value < tools.length ? toolIndex.value : 0}
      options={tools.map(({ name }, i) => [i, name || '(no name)'])}
      onChange={(index) => (toolIndex.value = index)}
    />
  );
}
