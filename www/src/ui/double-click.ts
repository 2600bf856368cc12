// A press often moves the page, so the second half of a double click would land on something else.

const CONTROLS = 'button, input, label, summary, a';

/** Lets a double click do one thing. A button with `data-repeats`, such as Undo, takes every click. */
export function ignoreSecondClicks(): void {
  let first: Element | undefined;
  const guard = (event: MouseEvent) => {
    const control = event.composedPath().find((node) => node instanceof Element && node.matches(CONTROLS));
    if (event.detail === 1 && event.type === 'mousedown') first = control as Element | undefined;
    if (event.detail <= 1 || !(control instanceof Element)) return;
    // A label passes its click on to its input.
    if (first?.contains(control) && !control.matches('button:not([data-repeats])')) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('mousedown', guard, { capture: true });
  addEventListener('click', guard, { capture: true });
}
