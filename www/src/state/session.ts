// Keeps the user's draft. A link or an example is a visit: it is kept for this tab only, and leaves the draft alone.
import { batch, effect, signal } from '@preact/signals';
import { resetText, reveal, setText } from '../editor/source.js';
import { engine } from '../engine/client.js';
import { WELCOME } from '../learn/examples.js';
import { nextTask } from '../next-task.js';
import { borrowing, type Document, withoutBorrowed } from '../settings.js';
import { followEarlier, putAside } from '../storage/earlier.js';
import { fromFragment, LINK_PREFIX } from '../storage/link.js';
import { type Redacted, Redactor } from '../storage/redact.js';
import { parseSaved, type Saved, toSaved } from '../storage/saved.js';
import { count, messageOf } from '../words.js';
import { current, finishTyping, replacements, requestIndex, settings, understood } from './document.js';
import { notify, resultView, toolIndex } from './layout.js';

const KEY = 'toolvet.draft';
/** Each tab has its own copy of the draft, so that a reload never brings another tab's text. */
const TAB_KEY = 'toolvet.tab';
const SAVE_DELAY_MS = 300;

/** Whether something other than the draft is open. */
export const isVisiting = signal(false);

/** What became of the last change. */
export const saveStatus = signal<{ message: string; isProblem?: boolean }>();

/** The draft during a visit, with the secrets that storage does not have. */
let setAside: Document | undefined;
/** The document as it was last loaded or saved. */
let settled: Document | undefined;
let isOwnWork = false;
let redactor = new Redactor();
/** The text of the shared draft, as this tab last read or wrote it. Any other is the work of another tab. */
let knownDraft: string | undefined;
/** The link or the example as it was opened, until something else takes its place. */
let opened: Document | undefined;
/** Whether what is open is a step of the tour or an example, edited or not. */
let isExample = false;

/** The text, or a part of it, as a link may hold it. */
export const toShare = (part: string): Redacted => redactor.forLink(part, current.value.text);

const toKeep = (document: Document): Saved => toSaved(redactor.forDraft(document.text), document);

/** Writes the draft that new tabs open. Another tab's work is put aside first, or stays if this tab has no edit. */
function shareDraft(saved: Saved, json: string, { isEdited }: { isEdited: boolean }): void {
  const shared = read('localStorage');
  if (shared && shared.text !== knownDraft && shared.text !== saved.text) {
    if (!isEdited) return;
    putAside(shared);
  }
  localStorage.setItem(KEY, json);
  knownDraft = saved.text;
}

function reportUnsaved(error: unknown): void {
  const reason = error instanceof DOMException ? "the browser's storage is full or turned off" : messageOf(error);
  saveStatus.value = { message: `Not saved: ${reason}`, isProblem: true };
}

/** A visit that was edited is the user's work too, and outlives the visit and the tab. */
function keepEditedVisit(): void {
  if (!isVisiting.value || current.value.text === opened?.text) return;
  try {
    putAside(toKeep(current.value));
  } catch (error) {
    reportUnsaved(error);
  }
}

/** A save, in steps that each go through the whole text once. It may be given up between any two. */
function* saving(document: Document, redacted?: Redacted): Generator<void> {
  isOwnWork = true;
  try {
    const saved = redacted ? toSaved(redacted, document) : toKeep(document);
    const json = JSON.stringify(saved);
    yield;
    sessionStorage.setItem(isVisiting.value ? KEY : TAB_KEY, json);
    yield;
    if (!isVisiting.value) shareDraft(saved, json, { isEdited: settled?.text !== document.text });
    const without = saved.omitted > 0 ? ` without ${count(saved.omitted, 'secret')}` : '';
    saveStatus.value = { message: (isVisiting.value ? 'Kept in this tab' : 'Draft saved') + without };
  } catch (error) {
    reportUnsaved(error);
  }
  settled = document;
}

function save(): void {
  if (settled !== current.value) Array.from(saving(current.value));
}

/** Takes keys between the steps, since for a large text they would together take longer than a frame. */
async function saveBetweenKeys(): Promise<void> {
  const document = current.value;
  const itsRedactor = redactor;
  // Even a version that is out of date by then tells the redactor which values are secret.
  const redacted = await engine.findSecrets(document.text, redactor.credentials).then(
    (secrets) => itsRedactor.forDraft(document.text, secrets),
    () => undefined,
  );
  const steps = saving(document, redacted);
  while (current.value === document && settled !== document && !steps.next().done) await nextTask();
}

function saveAgain(): void {
  settled = undefined;
  save();
}

function read(storage: 'localStorage' | 'sessionStorage', key = KEY): Saved | undefined {
  try {
    const json = window[storage].getItem(key);
    return json === null ? undefined : parseSaved(json);
  } catch (error) {
    // Storage that is turned off is reported by the first save.
    if (!(error instanceof DOMException)) notify(`Your draft ${messageOf(error)}.`, { isProblem: true });
    return undefined;
  }
}

function load(document: Document & Partial<Saved>, putText = resetText): void {
  batch(() => {
    putText(document.text);
    // A new object, so that even the same document is checked again.
    settings.value = { ...document.settings };
    understood.value = undefined;
    saveStatus.value = undefined;
    resultView.value = 'findings';
    toolIndex.value = 0;
    requestIndex.value = document.request ?? 0;
  });
  settled = current.value;
  redactor = new Redactor();
  if (document.request) reveal('', { takesFocus: false });
  if (document.omitted)
    notify(`This was saved without ${count(document.omitted, 'secret')}, such as keys and passwords.`);
}

const storedDraft = () => read('sessionStorage', TAB_KEY) ?? read('localStorage');

/** Opens a document in place of the draft, if there is one. */
export function visit(document: Document, kind: 'example' | 'link' | 'earlier'): void {
  save();
  keepEditedVisit();
  if (!isVisiting.value) {
    const draft = isOwnWork ? current.value : storedDraft();
    // An example that was played with is not a draft to come back to. The next save puts it aside.
    setAside = isExample ? undefined : draft;
    if (isExample) knownDraft = undefined;
  }
  const itsSettings = kind === 'earlier' ? document.settings : borrowing(document.settings);
  // From one visit to the next, undo brings back any edits.
  load({ ...document, settings: itsSettings }, isVisiting.value ? setText : resetText);
  opened = current.value;
  isExample = kind === 'example';
  isOwnWork = false;
  isVisiting.value ||= setAside !== undefined;
  if (isVisiting.value) saveAgain();
}

function endVisit(): void {
  isVisiting.value = false;
  isOwnWork = true;
  isExample = false;
  sessionStorage.removeItem(KEY);
}

export function returnToDraft(): void {
  const left = current.value;
  keepEditedVisit();
  load(setAside ?? storedDraft() ?? WELCOME);
  endVisit();
  if (left.text === opened?.text) return;
  notify('What you had edited is under "Earlier texts".', {
    action: { label: 'Undo', run: () => visit(left, 'earlier') },
  });
}

export function keepAsDraft(): void {
  const replaced = setAside ?? storedDraft();
  try {
    if (replaced) putAside(toKeep(replaced));
  } catch (error) {
    reportUnsaved(error);
  }
  endVisit();
  saveAgain();
  if (!replaced) return;
  const undo = () => {
    const visited = current.value;
    load(replaced);
    saveAgain();
    visit(visited, 'earlier');
  };
  notify('The old draft is under "Earlier texts".', { action: { label: 'Undo', run: undo } });
}

/** A text that takes the place of the whole is a new start. */
function startAnew(): void {
  isExample = false;
  requestIndex.value = 0;
  settings.value = withoutBorrowed(settings.peek());
}

function saveBeforeLeaving(): void {
  finishTyping.value?.();
  save();
  keepEditedVisit();
}

async function openLink(): Promise<void> {
  const fragment = location.hash;
  if (!fragment.startsWith(LINK_PREFIX)) return;
  // Left in the address, the link would replace the user's edits on a reload.
  history.replaceState(null, '', location.pathname + location.search);
  try {
    visit(await fromFragment(fragment), 'link');
    saveAgain();
  } catch (error) {
    notify(`This link ${messageOf(error)}.`, { isProblem: true });
  }
}

/** Opens the link, the visit or the draft, and saves from then on. */
export async function startSession(): Promise<void> {
  const visited = read('sessionStorage');
  const shared = read('localStorage');
  const own = read('sessionStorage', TAB_KEY) ?? shared;
  const stored = visited ?? own;
  knownDraft = own?.text;
  followEarlier();
  load(stored ?? WELCOME);
  isVisiting.value = visited !== undefined;
  isOwnWork = stored !== undefined;
  replacements.subscribe((times) => times > 0 && startAnew());
  await openLink();
  addEventListener('hashchange', openLink);
  addEventListener('pagehide', saveBeforeLeaving);
  addEventListener('beforeunload', (event) => {
    saveBeforeLeaving();
    if (saveStatus.value?.isProblem) event.preventDefault();
  });
  effect(() => {
    const timer = current.value === settled ? undefined : setTimeout(saveBetweenKeys, SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  });
}
