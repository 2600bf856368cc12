import { EditorView } from '@codemirror/view';
import { checked, requestIndex } from '../state/document.js';

/** In a text of several requests, checks the one on the line that the user goes to, by a click, a key or a search. */
export const followCursor = EditorView.updateListener.of(({ state, transactions }) => {
  const { selection, doc } = state;
  const line = doc.lineAt(selection.main.from);
  if (selection.main.to > line.to || !transactions.some((transaction) => transaction.isUserEvent('select'))) return;
  const spans = checked.peek()?.origin.spans ?? [];
  const onLine = spans.filter(({ start, end }) => start <= line.to && line.from < end);
  const meant = onLine.findLast(({ start }) => start <= selection.main.from) ?? onLine[0];
  if (meant) requestIndex.value = spans.indexOf(meant);
});
