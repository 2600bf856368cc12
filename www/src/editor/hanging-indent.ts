import type { Range } from '@codemirror/state';
import { Decoration, type EditorView, ViewPlugin } from '@codemirror/view';

const DEEPEST = 16;

function indents({ visibleRanges, state: { doc } }: EditorView) {
  const lines = new Map<number, Range<Decoration>>();
  for (const { from, to } of visibleRanges) {
    for (let at = from; at <= to; at = doc.lineAt(at).to + 1) {
      const line = doc.lineAt(at);
      const width = Math.min(line.text.search(/[^ ]|$/) + 2, DEEPEST);
      lines.set(line.from, Decoration.line({ attributes: { style: `--hang: ${width}ch` } }).range(line.from));
    }
  }
  return Decoration.set([...lines.values()]);
}

/** Starts the rest of a wrapped line under its beginning, so that the nesting stays readable. */
export const hangingIndent = ViewPlugin.define(
  (view) => ({
    decorations: indents(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.decorations = indents(view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
