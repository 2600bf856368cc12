import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Span } from 'toolvet/source';
import { baseExtensions, createView } from './base.js';
import { difference } from './difference.js';

interface Props {
  label: string;
  text: string;
  /** Without it, the text is read-only. With it, `text` is only where the user starts from. */
  onInput?: (text: string) => void;
  /** Each new span is selected, and brought into view. */
  selection?: Span;
}

/** A second piece of JSON, beside the main editor. */
export function Code({ label, text, onInput, selection }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  useLayoutEffect(() => {
    const extensions = [
      baseExtensions(label),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorState.readOnly.of(!onInput),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onInput?.(state.doc.toString())),
    ];
    view.current = createView(host.current as HTMLElement);
    view.current.setState(EditorState.create({ doc: text, extensions }));
    return () => view.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    if (!onInput) view.current?.dispatch({ changes: difference(view.current.state.doc.toString(), text) });
  }, [text]);
  useLayoutEffect(() => {
    if (!selection) return;
    const effects = EditorView.scrollIntoView(selection.start, { y: 'center' });
    view.current?.dispatch({ selection: { anchor: selection.start, head: selection.end }, effects });
    view.current?.focus();
  }, [selection]);
  return <div ref={host} class="code boxed" />;
}
