import { gradeOf, inWords, type Tally } from '../engine/tally.js';
import { understood } from '../state/document.js';
import { toolIndex } from '../state/layout.js';
import { functionTools } from '../state/tools.js';
import { Select } from './select.js';

/** A tool's faults, with the provider that is hardest on it among those that the findings are for. */
function markOf(tallies: Tally[]): string {
  const { verdicts = [], options } = understood.value ?? {};
  const [worst] = tallies
    .filter((_, i) => options?.provider.some((provider) => provider === verdicts[i]?.provider))
    .sort((a, b) => b.error - a.error || b.warning - a.warning);
  return worst && gradeOf(worst) !== 'ok' ? ` · ${inWords(worst)}` : '';
}

export function ToolPicker() {
  const tools = functionTools();
  if (tools.length < 2) return null;
  return (
    <Select
      label="Tool"
      value={toolIndex.value < tools.length ? toolIndex.value : 0}
      options={tools.map(({ name, tallies }, i) => [i, (name || '(no name)') + markOf(tallies)])}
      onChange={(index) => (toolIndex.value = index)}
    />
  );
}
