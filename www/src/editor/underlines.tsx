// Shows the issues in the code editor, and fixes the one at the cursor.
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { effect } from '@preact/signals';
import { render } from 'preact';
import { rules } from 'toolvet';
import type { Issue } from '../engine/issues.js';
import { checked, isBlank, text } from '../state/document.js';
import { fixOne } from '../state/repairs.js';
import { Affected, IssueText } from '../ui/issue-text.js';
import { Prose } from '../ui/prose.js';
import { host, view } from './source.js';

function toDiagnostic(issue: Issue): Diagnostic {
  const { span, severity, message, fix, rule } = issue;
  return {
    from: span.start,
    to: span.end,
    severity: severity === 'advice' ? 'info' : severity,
    message,
    actions: fix && [
      { name: `${fix.safe ? 'Fix' : 'Unsafe fix'}: ${fix.title.replaceAll('`', '')}`, apply: () => fixOne(issue) },
    ],
    renderMessage() {
      const element = document.createElement('div');
      render(
        <>
          <IssueText issue={issue} />
          <Affected issue={issue} />
          <p class="issue-rule">
            <code>{rule}</code> <Prose text={rules.find(({ name }) => name === rule)?.summary ?? ''} />
          </p>
        </>,
        element,
      );
      return element;
    },
  };
}

export function keepUnderlining(): void {
  effect(() => {
    const analysis = checked.value;
    // Until the worker catches up, the old underlines move with the text.
    if (analysis && analysis.text !== text.peek()) return;
    const issues = isBlank.peek() ? [] : (analysis?.issues ?? []);
    view.dispatch(setDiagnostics(view.state, issues.map(toDiagnostic)));
  });
  host.addEventListener('keydown', (event) => {
    if (event.key !== '.' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    const { head } = view.state.selection.main;
    const issue = checked.value?.issues.find(({ span, fix }) => fix && span.start <= head && head <= span.end);
    if (issue) fixOne(issue);
  });
}
