import { visit } from '../state/session.js';
import { discard, earlier } from '../storage/earlier.js';
import type { Saved } from '../storage/saved.js';
import { closeDialog, Dialog } from '../ui/dialog.js';

const PREVIEW_LENGTH = 160;

function open(saved: Saved): void {
  closeDialog();
  visit(saved, 'earlier');
}

export const EarlierDialog = () => (
  <Dialog title="Earlier texts">
    <div class="stack">
      <p class="muted">
        These were replaced, in this tab or another. They are kept in this browser, without credentials.
      </p>
      <ul class="earlier">
        {earlier.value.map((saved) => (
          <li key={saved.text}>
            <span class="mono">{saved.text.slice(0, PREVIEW_LENGTH)}</span>
            <button type="button" onClick={() => open(saved)}>
              Open
            </button>
            <button type="button" class="quiet" onClick={() => discard(saved)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
    </div>
  </Dialog>
);
