// What every code editor on the page has.
import { json } from '@codemirror/lang-json';
import { bracketMatching, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { drawSelection, EditorView } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import css from '../styles/code.css?inline';
import { hangingIndent } from './hanging-indent.js';

const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

export const baseExtensions = (label: string): Extension => [
  json(),
  syntaxHighlighting(classHighlighter),
  bracketMatching(),
  drawSelection(),
  EditorView.lineWrapping,
  hangingIndent,
  EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
];

/** In a shadow root, CodeMirror adopts its styles. Elsewhere it writes a `<style>`, which the page's policy forbids. */
export function createView(host: HTMLElement): EditorView {
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet];
  return new EditorView({ root, parent: root });
}
