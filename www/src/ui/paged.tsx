import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { figure } from '../words.js';

/** The start of a list, and a button for more of it. A list may have thousands of items. */
export function usePaged<Item>(items: readonly Item[], size = 50): [shown: Item[], more: ComponentChildren] {
  const [limit, setLimit] = useState(size);
  const left = items.length - limit;
  const more = left > 0 && (
    <button type="button" class="more" onClick={() => setLimit(limit + Math.max(size, 30))}>
      Show more ({figure(left)} left)
    </button>
  );
  return [items.slice(0, limit), more];
}
