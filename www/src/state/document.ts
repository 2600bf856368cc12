// The text and its settings, and what the worker last said about them.
import { batch, computed, effect, signal } from '@preact/signals';
import type { Analysis } from '../engine/analyze.js';
import { engine, newestOnly, worker } from '../engine/client.js';
import { nextTask } from '../next-task.js';
import type { Document, Settings } from '../settings.js';
import { messageOf } from '../words.js';

/** A copy of the code editor's text. To change it, use `setText`. */
export const text = signal('');

export const settings = signal<Settings>({});

/** Takes settings from a control. What the user changes is theirs from then on, even if it came with a link. */
export function chooseSettings(chosen: Settings): void {
  const before = settings.value;
  settings.value = { ...chosen, borrowed: before.borrowed?.filter((name) => chosen[name] === before[name]) };
}

/** Which request is checked, if the text holds several. */
export const requestIndex = signal(0);

/** Counts the times that a paste or a file has taken the place of the whole text. */
export const replacements = signal(0);

/** While a field of the form is being typed in: has the field follow the text again. */
export const finishTyping = signal<() => void>();

export const current = computed<Document>(() => ({
  text: text.value,
  settings: settings.value,
  request: requestIndex.value,
}));

export const isBlank = computed(() => !/\S/.test(text.value));

/** An analysis, and the text that it is about. The user may have typed on since. */
export type Checked = Analysis & { text: string };

export const checked = signal<Checked>();

/** The last analysis of an input that was understood. It keeps the page still while an edit is half made. */
export const understood = signal<Checked>();

/** Why there is no analysis. */
export const failure = signal<string>();

/** Checks the document whenever it changes. */
export function keepChecking(): void {
  worker.addEventListener('error', () => {
    failure.value = 'The checker could not be loaded. Reload the page to try again.';
  });
  const enqueue = newestOnly();
  effect(() => {
    const document = current.value;
    enqueue(() =>
      engine
        .analyze(document)
        // To receive a thousand findings takes about as long as to draw them, so each has a task of its own.
        .finally(nextTask)
        .then(
          (analysis) => publish({ ...analysis, text: document.text }),
          (error) => publish(undefined, messageOf(error)),
        ),
    );
  });
}

function publish(analysis?: Checked, error?: string): void {
  batch(() => {
    checked.value = analysis;
    failure.value = error;
    if (isBlank.value) understood.value = undefined;
    else if (analysis?.kind !== 'unknown') understood.value = analysis;
  });
}
