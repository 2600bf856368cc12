import { useRef } from 'preact/hooks';
import { host, redoEdit, undoEdit } from '../editor/source.js';
import { Form } from '../form/form.js';
import { checked, text, understood } from '../state/document.js';
import { download, openFile } from '../state/files.js';
import { dialog, type InputView, inputView } from '../state/layout.js';
import { format } from '../state/repairs.js';
import { saveStatus } from '../state/session.js';
import { isAtStart } from '../state/start.js';
import { functionTools } from '../state/tools.js';
import { earlier } from '../storage/earlier.js';
import { CopyButton } from '../ui/buttons.js';
import { Icon, IconButton } from '../ui/icon.js';
import { Tabs } from '../ui/tabs.js';
import { apiTitle, count } from '../words.js';
import { FailureKinds } from './failure-kinds.js';
import { OriginBar } from './origin-bar.js';
import { StartBar } from './start-bar.js';

const KINDS = { request: 'request', tools: 'tool list', tool: 'tool', schema: 'JSON Schema', history: 'history' };

const mountEditor = (slot: HTMLElement | null) => slot?.append(host);

export function InputPane() {
  const picker = useRef<HTMLInputElement>(null);
  const chooseFile = () => picker.current?.click();
  const selected = inputView.value;
  const tabs: { name: InputView; title: string }[] = [{ name: 'json', title: 'JSON' }];
  if (selected === 'form' || understood.value?.kind === 'schema' || functionTools().length > 0) {
    tabs.push({ name: 'form', title: 'Form' });
  }
  return (
    <section class="input pane" aria-label="Input">
      <div class="pane-bar">
        <Tabs
          panel="input"
          label="Edit as"
          tabs={tabs}
          selected={selected}
          onSelect={(name) => (inputView.value = name)}
        />
        <Actions chooseFile={chooseFile} />
        <input ref={picker} type="file" hidden onChange={openChosen} />
      </div>
      {isAtStart.value ? <StartBar chooseFile={chooseFile} /> : <OriginBar />}
      {(checked.value?.origin.count ?? 0) > 1 && <FailureKinds />}
      <div id="input" class="panel" role="tabpanel" aria-labelledby={`input-${selected}`} tabIndex={-1}>
        <div class="editor-slot" hidden={selected !== 'json'} ref={mountEditor} />
        {selected === 'form' && <Form />}
      </div>
      <Status />
    </section>
  );
}

async function openChosen({ currentTarget }: { currentTarget: HTMLInputElement }) {
  await openFile(currentTarget.files?.[0]);
  // Choosing the same file again has to count as a change.
  currentTarget.value = '';
}

function Actions({ chooseFile }: { chooseFile(): void }) {
  return (
    <div class="actions">
      <IconButton repeats icon="undo" label="Undo the last edit" onClick={undoEdit} />
      <IconButton repeats icon="redo" label="Redo" onClick={redoEdit} />
      <IconButton icon="format" label="Format" onClick={format} />
      <IconButton icon="open" label="Open a file" onClick={chooseFile} />
      <CopyButton label="Copy the JSON" text={() => text.value} />
      <IconButton icon="download" label="Download the JSON" onClick={() => download(text.value, 'toolvet.json')} />
    </div>
  );
}

function detected(): string {
  if (!checked.value || checked.value.kind === 'unknown') return '';
  const { kind, api, tools, turnCount } = checked.value;
  return [
    api ? `${apiTitle(api)} ${KINDS[kind]}` : kind === 'schema' ? KINDS[kind] : `Plain ${KINDS[kind]}`,
    kind !== 'tool' && tools.length > 0 && count(tools.length, 'tool'),
    turnCount > 0 && count(turnCount, 'turn'),
  ]
    .filter(Boolean)
    .join(' · ');
}

function Status() {
  const { message = 'Nothing leaves your browser', isProblem } = saveStatus.value ?? {};
  return (
    <div class="status">
      <p class="detected">{detected()}</p>
      {earlier.value.length > 0 && (
        <button type="button" class="link" onClick={() => (dialog.value = { name: 'earlier' })}>
          Earlier texts
        </button>
      )}
      <p class={isProblem ? 'saved warning' : 'saved'}>
        <Icon name={isProblem ? 'warning' : 'lock'} /> {message}
      </p>
    </div>
  );
}
