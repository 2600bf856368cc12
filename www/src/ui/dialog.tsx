import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { dialog } from '../state/layout.js';
import { IconButton } from './icon.js';

export function closeDialog(): void {
  dialog.value = undefined;
}

export function Dialog({ title, isWide, children }: { title: string; isWide?: boolean; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opened = element.current;
    opened?.setAttribute('closedby', 'any');
    opened?.showModal();
    // Closing it, and not just removing it, gives the focus back to where it was.
    return () => opened?.close();
  }, []);
  return (
    <dialog ref={element} class={isWide ? 'wide' : undefined} aria-labelledby="dialog-title" onCancel={closeDialog}>
      <header>
        <h2 id="dialog-title">{title}</h2>
        <IconButton icon="close" label="Close" onClick={closeDialog} />
      </header>
      <div class="dialog-body" tabIndex={-1}>
        {children}
      </div>
    </dialog>
  );
}
