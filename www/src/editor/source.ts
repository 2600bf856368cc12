// The main code editor. It owns the text and the undo history, even while the form is shown in its place.
import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import {
  defaultKeymap,
  history,
  historyKeymap,
  invertedEffects,
  isolateHistory,
  redo,
  undo,
} from '@codemirror/commands';
import { foldGutter, foldKeymap, indentOnInput } from '@codemirror/language';
import { nextDiagnostic, previousDiagnostic } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, StateEffect, type Transaction } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import { batch } from '@preact/signals';
import type { Span } from 'toolvet/source';
import { engine } from '../engine/client.js';
import { WELCOME } from '../learn/examples.js';
import type { Settings } from '../settings.js';
import { finishTyping, replacements, requestIndex, settings, text } from '../state/document.js';
import { dialog, inputView } from '../state/layout.js';
import { followTool } from '../state/tools.js';
import { baseExtensions, createView } from './base.js';
import { complete } from './complete.js';
import { difference } from './difference.js';
import { followCursor } from './follow-cursor.js';

export const host = Object.assign(document.createElement('div'), { className: 'code' });

export const view = createView(host);

/** Settings that change together with the text, and that undo takes back together with it. */
const settingsChange = StateEffect.define<{ from: Settings; to: Settings }>();

const settingsChangesIn = ({ effects }: Transaction) =>
  effects.flatMap((effect) => (effect.is(settingsChange) ? [effect.value] : []));

/** What is pasted into the untouched sample is meant to take its place. */
const pasteOverSample = EditorState.transactionFilter.of((transaction) => {
  const { startState, changes } = transaction;
  const isIntoSample = transaction.isUserEvent('input.paste') && text.peek() === WELCOME.text;
  if (!isIntoSample || !startState.selection.main.empty) return transaction;
  let insert = '';
  changes.iterChanges((_from, _to, _newFrom, _newTo, inserted) => {
    insert = inserted.toString();
  });
  return { changes: { from: 0, to: startState.doc.length, insert }, userEvent: 'input.paste' };
});

/** Firefox sends a paste or a cut to the selection, which stays in the editor when the focus moves on to a button. */
const ignoreUnfocused = (_: Event, view: EditorView): boolean => view.root.activeElement !== view.contentDOM;

function isPasteOverAll(transaction: Transaction): boolean {
  if (!transaction.isUserEvent('input.paste')) return false;
  let kept = '';
  transaction.changes.iterGaps((from, _newFrom, length) => {
    kept += transaction.startState.sliceDoc(from, from + length);
  });
  return !/\S/.test(kept);
}

const extensions = [
  baseExtensions('JSON to check'),
  lineNumbers(),
  foldGutter({ openText: '▾', closedText: '▸' }),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  invertedEffects.of((transaction) =>
    settingsChangesIn(transaction).map(({ from, to }) => settingsChange.of({ from: to, to: from })),
  ),
  pasteOverSample,
  EditorView.domEventHandlers({ paste: ignoreUnfocused, cut: ignoreUnfocused }),
  followCursor,
  indentOnInput(),
  closeBrackets(),
  autocompletion({ override: [complete], icons: false }),
  placeholder('Paste tools, a schema or a request, as JSON, YAML, code, a curl command or a log. Or drop a file here.'),
  keymap.of([
    { key: 'F8', run: nextDiagnostic, shift: previousDiagnostic },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    ...foldKeymap,
  ]),
  EditorView.updateListener.of(({ docChanged, state, transactions }) => {
    batch(() => {
      if (docChanged) text.value = state.doc.toString();
      for (const { to } of transactions.flatMap(settingsChangesIn)) settings.value = to;
      if (transactions.some(isPasteOverAll)) replacements.value++;
    });
  }),
];

/** Starts afresh, with nothing to undo. */
export function resetText(doc: string): void {
  view.setState(EditorState.create({ doc, extensions }));
  text.value = view.state.doc.toString();
}

interface EditOptions {
  /** Whether one undo may take it back together with the edits just before it. */
  isTyping?: boolean;
  /** The settings that go with the new text. */
  settings?: Settings;
}

/** Replaces the part of the text that differs, so that the cursor and the scroll position stay. */
export function setText(replacement: string, { isTyping, settings: to }: EditOptions = {}): void {
  view.dispatch({
    changes: difference(text.peek(), replacement.replace(/\r\n?/g, '\n')),
    effects: to ? settingsChange.of({ from: settings.peek(), to }) : [],
    annotations: isTyping ? [] : isolateHistory.of('full'),
  });
}

/** Keeps the edits that follow apart from those before. */
export const startUndoStep = (): void => view.dispatch({ annotations: isolateHistory.of('full') });

export function undoEdit(): void {
  finishTyping.value?.();
  undo(view);
}

export function redoEdit(): void {
  finishTyping.value?.();
  redo(view);
}

/** Fields that are no part of the text, and so keep an undo history of their own. */
const OWN_HISTORY = '.code, .settings input, .choices input';

/** Gives the keys for undo and redo the same meaning in the form, and on a button, as in the code editor. */
export function shareUndoKeys(): void {
  addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    const isRedo = (key === 'z' && event.shiftKey) || (key === 'y' && event.ctrlKey);
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !(isRedo || key === 'z')) return;
    if (dialog.value || (event.target instanceof Element && event.target.closest(OWN_HISTORY))) return;
    event.preventDefault();
    if (isRedo) redoEdit();
    else undoEdit();
  });
}

/** Selects a span, or the value at a pointer, and moves the focus there. */
export async function reveal(place: Span | string, { takesFocus = true } = {}): Promise<void> {
  if (typeof place === 'string') followTool(place);
  const selection = { text: text.value, index: requestIndex.value };
  const { start, end } = typeof place === 'string' ? await engine.locate(selection, place) : place;
  inputView.value = 'json';
  // A hidden editor takes neither focus nor scrolling.
  requestAnimationFrame(() => {
    const anchor = Math.min(start, view.state.doc.length);
    const head = Math.min(end, view.state.doc.length);
    host.scrollIntoView({ block: 'nearest' });
    view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    if (takesFocus) view.focus();
  });
}
