// Leads from a finding to its place, in the form or in the text.
import { reveal } from '../editor/source.js';
import type { Issue } from '../engine/issues.js';
import { checked } from '../state/document.js';
import { type InputView, inputView } from '../state/layout.js';
import { followTool, toolAt } from '../state/tools.js';

/** Whether the form can show the tool or the schema that has this finding. */
export function isInForm({ pointer, position }: Issue): boolean {
  const { kind, origin } = checked.value ?? {};
  if (kind === 'unknown' || !origin?.isPlainJson || position) return false;
  return kind === 'schema' || toolAt(pointer) !== undefined;
}

/** A finding that the form does not have on show is shown in the text. */
export async function showIssue(issue: Issue, view: InputView = inputView.value): Promise<void> {
  followTool(issue.pointer);
  if (view === 'json' || !isInForm(issue)) return reveal(issue.span);
  inputView.value = 'form';
  await new Promise(requestAnimationFrame);
  const note = document.querySelector(`.form [data-pointer="${CSS.escape(issue.pointer)}"]`);
  const row = note?.closest('li, .field, fieldset, .form');
  const control = ['[aria-invalid="true"]', 'input, select, textarea, button']
    .map((selector) => row?.querySelector<HTMLElement>(selector))
    .find(Boolean);
  if (!note || !control) return reveal(issue.span);
  note.scrollIntoView({ block: 'center' });
  control.focus();
}
