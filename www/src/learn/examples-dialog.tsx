import { Dialog } from '../ui/dialog.js';
import { EXAMPLES } from './examples.js';
import { openExample } from './open-example.js';

export const ExamplesDialog = () => (
  <Dialog title="Examples">
    <div class="examples">
      {EXAMPLES.map((example) => (
        <button key={example.title} type="button" onClick={() => openExample(example)}>
          <b>{example.title}</b> <span>{example.about}</span>
        </button>
      ))}
    </div>
  </Dialog>
);
