import { batch } from '@preact/signals';
import type { Document } from '../settings.js';
import { dialog, type InputView, inputView, type ResultView, resultView, tourStep } from '../state/layout.js';
import { visit } from '../state/session.js';

/** Puts an example into the editor, with the views that show it best. */
export function openExample(example: Document & { view?: ResultView; editAs?: InputView }): void {
  visit(example, 'example');
  batch(() => {
    inputView.value = example.editAs ?? 'json';
    resultView.value = example.view ?? 'findings';
    dialog.value = undefined;
    tourStep.value = undefined;
  });
  document.querySelector('.results')?.scrollTo(0, 0);
  // On a narrow page, the results are far below the text.
  const tabs = example.view ? '.results .pane-bar' : '.input .pane-bar';
  requestAnimationFrame(() => document.querySelector(tabs)?.scrollIntoView({ block: 'nearest' }));
}
