// The ways out of the first sample, or of an empty page.
import { computed } from '@preact/signals';
import { setText, view } from '../editor/source.js';
import { WELCOME } from '../learn/examples.js';
import { checked, isBlank, replacements, text } from './document.js';
import { dialog, inputView } from './layout.js';

const NEW_TOOL = { name: 'new_tool', description: '', parameters: { type: 'object', properties: {} } };

/** Whether the editor holds nothing of the user's yet. */
export const isAtStart = computed(() => isBlank.value || text.value === WELCOME.text);

/** Puts a text in the place of the whole, which ends the settings that came with the old one. */
export function startWith(start: string): void {
  setText(start);
  replacements.value++;
}

export function startInText(start: string): void {
  startWith(start);
  inputView.value = 'json';
  // A hidden editor takes no focus.
  requestAnimationFrame(() => view.focus());
}

export function startNewTool(): void {
  startWith(`${JSON.stringify(NEW_TOOL, null, 2)}\n`);
  const before = checked.value;
  inputView.value = 'form';
  // The form has its fields only once the text has been checked.
  const stop = checked.subscribe((analysis) => {
    if (analysis === before || analysis?.text !== text.peek()) return;
    stop();
    requestAnimationFrame(() => {
      const name = document.querySelector<HTMLInputElement>('.form input');
      name?.focus();
      name?.select();
    });
  });
}

/** The page asks for a paste, so one counts even before the user has clicked into the editor. */
export function acceptFirstPaste(): void {
  addEventListener('paste', (event) => {
    const pasted = event.clipboardData?.getData('text/plain');
    const isInField = event.target instanceof Element && event.target.closest('input[type=text], textarea, .code');
    if (!pasted || !isAtStart.value || isInField || dialog.value) return;
    event.preventDefault();
    startInText(pasted);
  });
}
