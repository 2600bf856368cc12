import { ExamplesDialog } from '../learn/examples-dialog.js';
import { ExplainDialog } from '../learn/explain-dialog.js';
import { RulesDialog } from '../learn/rules-dialog.js';
import { Tour } from '../learn/tour.js';
import { dialog } from '../state/layout.js';
import { EarlierDialog } from './earlier-dialog.js';
import { Header } from './header.js';
import { InputPane } from './input-pane.js';
import { Toast, VisitBanner } from './notices.js';
import { ResultPane } from './result-pane.js';
import { SettingsBar } from './settings-bar.js';
import { ShareDialog } from './share-dialog.js';
import { TableDialog } from './table-dialog.js';
import { Verdicts } from './verdicts.js';

const DIALOGS = {
  earlier: EarlierDialog,
  table: TableDialog,
  examples: ExamplesDialog,
  explain: ExplainDialog,
  rules: RulesDialog,
  share: ShareDialog,
};

function OpenDialog() {
  const Open = dialog.value && DIALOGS[dialog.value.name];
  return Open ? <Open /> : null;
}

export const App = () => (
  <>
    <Header />
    <main tabIndex={-1}>
      <Tour />
      <VisitBanner />
      <div class="workspace">
        <InputPane />
        <div class="results">
          <Verdicts />
          <SettingsBar />
          <ResultPane />
        </div>
      </div>
      <Toast />
    </main>
    <OpenDialog />
  </>
);
