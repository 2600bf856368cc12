// Text in and out: files and the clipboard.
import { undoEdit } from '../editor/source.js';
import { notify } from './layout.js';
import { startWith } from './start.js';

const LARGEST_FILE_MB = 32;

export async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  if (file.size > LARGEST_FILE_MB << 20) {
    return notify(`${file.name} is over ${LARGEST_FILE_MB} MB. Check it with the toolvet command.`, {
      isProblem: true,
    });
  }
  try {
    startWith(await file.text());
    notify(`Opened ${file.name}.`, { action: { label: 'Undo', run: undoEdit } });
  } catch {
    notify(`${file.name} could not be read.`, { isProblem: true });
  }
}

/** Opens a file that is dropped anywhere on the page. */
export function acceptDrops(): void {
  const take = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    // The code editor would insert the file at the cursor.
    event.stopPropagation();
    if (event.type === 'drop') openFile(event.dataTransfer.files[0]);
  };
  addEventListener('dragover', take, { capture: true });
  addEventListener('drop', take, { capture: true });
}

export function download(text: string, name: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
