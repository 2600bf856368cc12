const KEY = 'toolvet.theme';
const { dataset } = document.documentElement;

export function restoreTheme(): void {
  try {
    dataset.theme = localStorage.getItem(KEY) ?? '';
  } catch {
    // Without storage, the system's theme holds.
  }
}

/** Switches between light and dark. Switching to the system's theme goes back to following it. */
export function toggleTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (dataset.theme || system) === 'dark' ? 'light' : 'dark';
  dataset.theme = next === system ? '' : next;
  try {
    localStorage.setItem(KEY, dataset.theme);
  } catch {
    // Without storage, the choice lasts until a reload.
  }
}
