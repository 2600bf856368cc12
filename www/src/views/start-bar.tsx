import { isBlank } from '../state/document.js';
import { dialog } from '../state/layout.js';
import { startInText, startNewTool } from '../state/start.js';

/** The strip above the first sample or an empty editor. */
export const StartBar = ({ chooseFile }: { chooseFile(): void }) => (
  <div class="origin">
    <p>
      {isBlank.value ? 'Paste a text, or see' : 'This is a sample. Paste your own over it, or see'}{' '}
      <button type="button" class="link" onClick={() => (dialog.value = { name: 'examples' })}>
        {isBlank.value ? 'an example' : 'another'}
      </button>
      .
    </p>
    <div class="button-row">
      {!isBlank.value && (
        <button type="button" onClick={() => startInText('')}>
          Clear
        </button>
      )}
      <button type="button" onClick={chooseFile}>
        Open a file
      </button>
      <button type="button" onClick={startNewTool}>
        New tool
      </button>
    </div>
  </div>
);
