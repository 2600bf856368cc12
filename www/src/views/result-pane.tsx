import { checked, isBlank, understood } from '../state/document.js';
import { type ResultView, resultView } from '../state/layout.js';
import { functionTools } from '../state/tools.js';
import { Empty } from '../ui/empty.js';
import { Tabs } from '../ui/tabs.js';
import { Convert } from './convert.js';
import { Findings } from './findings.js';
import { Grid } from './grid.js';
import { History } from './history.js';
import { Translate } from './translate.js';
import { TryCall } from './try-call.js';

const VIEWS = {
  findings: Findings,
  grid: Grid,
  history: History,
  convert: Convert,
  translate: Translate,
  call: TryCall,
};

/** The findings, and the other views that the input calls for. */
export function ResultPane() {
  const { tools = [], turnCount = 0, kind: input } = understood.value ?? {};
  const { issues = [], unlisted = 0, kind } = checked.value ?? {};
  const all: { name: ResultView; title: string; badge?: number; isOffered: boolean }[] = [
    { name: 'findings', title: 'Findings', badge: isBlank.value ? 0 : issues.length + unlisted, isOffered: true },
    { name: 'grid', title: 'Tools', isOffered: tools.length > 1 },
    { name: 'history', title: 'History', isOffered: turnCount > 0 },
    { name: 'convert', title: 'Convert', isOffered: tools.length > 0 },
    { name: 'translate', title: 'Translate', isOffered: input === 'request' || input === 'history' },
    { name: 'call', title: 'Try a call', isOffered: functionTools().length > 0 },
  ];
  const tabs = all.filter(({ isOffered }) => isOffered);
  const selected = tabs.find(({ name }) => name === resultView.value)?.name ?? 'findings';
  const View = VIEWS[selected];
  // The view stays mounted while the text is broken, so that it keeps what was typed into it.
  const isWaiting = selected !== 'findings' && kind === 'unknown';
  return (
    <section class="pane" aria-label="Results">
      <div class="pane-bar">
        <Tabs
          panel="result"
          label="Show"
          tabs={tabs}
          selected={selected}
          onSelect={(name) => (resultView.value = name)}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus */}
      <div id="result" key={selected} class="panel" role="tabpanel" aria-labelledby={`result-${selected}`} tabIndex={0}>
        {isWaiting && (
          <Empty title="Waiting for the text">
            <p>This view comes back as soon as the text can be read. Findings says what is in the way.</p>
          </Empty>
        )}
        <div class="view" hidden={isWaiting}>
          <View />
        </div>
      </div>
    </section>
  );
}
