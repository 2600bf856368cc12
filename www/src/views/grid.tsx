import { useState } from 'preact/hooks';
import type { Provider } from 'toolvet';
import { reveal } from '../editor/source.js';
import { gradeOf, inWords, type Tally } from '../engine/tally.js';
import { withProvider } from '../settings.js';
import { chooseSettings, settings, understood } from '../state/document.js';
import { inputView, resultView } from '../state/layout.js';
import { followTool, toolAt } from '../state/tools.js';
import { Icon } from '../ui/icon.js';
import { usePaged } from '../ui/paged.js';
import { count, figure, providerTitle } from '../words.js';

const hasFaults = ({ tallies }: { tallies: Tally[] }) => tallies.some((tally) => gradeOf(tally) !== 'ok');

function goToTool(pointer: string): void {
  if (inputView.value === 'form' && toolAt(pointer)) followTool(pointer);
  else reveal(pointer);
}

function showFindings(tool: string, provider?: Provider): void {
  chooseSettings(withProvider(settings.value, provider));
  resultView.value = 'findings';
  goToTool(tool);
}

/** Tools against providers. */
export function Grid() {
  const { tools = [], verdicts = [] } = understood.value ?? {};
  const [isFiltered, setFiltered] = useState(false);
  const faulty = tools.filter(hasFaults);
  const [shown, more] = usePaged(isFiltered ? faulty : tools);
  return (
    <>
      <div class="view-bar">
        <p>
          {figure(faulty.length)} of {count(tools.length, 'tool')} with faults
        </p>
        <label class="check">
          <input type="checkbox" checked={isFiltered} onChange={() => setFiltered(!isFiltered)} /> Only those
        </label>
      </div>
      <div class="grid">
        <table>
          <thead>
            <tr>
              <th scope="col">Tool</th>
              {verdicts.map(({ provider }) => (
                <th key={provider} scope="col">
                  <span>{providerTitle(provider)}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ name, pointer, namePointer, tallies }) => (
              <tr key={pointer}>
                <th scope="row">
                  <button type="button" class="link mono" title={name} onClick={() => goToTool(namePointer)}>
                    {name || '(no name)'}
                  </button>
                </th>
                {tallies.map((tally, i) => (
                  <td key={i} class={`cell-${gradeOf(tally)}`} title={inWords(tally)}>
                    {gradeOf(tally) === 'ok' ? (
                      <Icon name="ok" label={inWords(tally)} />
                    ) : (
                      <button type="button" class="cell" onClick={() => showFindings(pointer, verdicts[i]?.provider)}>
                        <Icon name={gradeOf(tally)} label={inWords(tally)} />
                      </button>
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </>
  );
}
