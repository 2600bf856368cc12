/** When the focused control is removed or disabled, gives the focus to its panel, so that a keyboard user keeps their place. */
export function keepFocusInPlace(): void {
  let path: HTMLElement[] = [];
  addEventListener('focusin', (event) => {
    path = event.composedPath().filter((node) => node instanceof HTMLElement);
  });
  new MutationObserver(() => {
    const [focused, ...around] = path;
    if (!focused || (focused.isConnected && !focused.matches(':disabled'))) return;
    const panel = around.find((element) => element.isConnected && element.hasAttribute('tabindex'));
    (panel ?? document.querySelector('main'))?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ['disabled'] });
}
