import { test } from 'node:test';
import { startEditor } from '../cli/harness.mjs';
import { button, field, openEditor, paste, sees, showTab } from './editor.mjs';
import { tool } from './inputs.mjs';

test('the page works as `toolvet editor` serves it, where the policy binds the worker too', async (t) => {
  const page = await openEditor(t, undefined, { address: await startEditor(t) });
  await paste(page, JSON.stringify(tool({}, { name: 'find book' })).replaceAll('"', "'"));
  await button(page, 'invalid-name').first().waitFor();
  await showTab(page, 'Try a call');
  await paste(page, { title: 7 }, field(page, 'Arguments'));
  await sees(field(page, 'Verdict'), 'Rejected');
});
