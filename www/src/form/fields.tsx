// The parts that the form is made of.
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { JsonPatch } from 'toolvet';
import { isWithin } from 'toolvet/source';
import { startUndoStep } from '../editor/source.js';
import type { Issue } from '../engine/issues.js';
import { finishTyping } from '../state/document.js';
import { notify } from '../state/layout.js';
import { FixButton } from '../ui/buttons.js';
import { Icon } from '../ui/icon.js';
import { IssueText, SEVERITY_TITLES } from '../ui/issue-text.js';
import { usePaged } from '../ui/paged.js';
import { edit } from './patches.js';
import type { Place } from './place.js';

export const inside = (issues: Issue[], ...places: Place[]): Issue[] =>
  issues.filter((issue) => places.some(({ pointer }) => isWithin(issue.pointer, pointer)));

export const outside = (issues: Issue[], ...places: Place[]): Issue[] =>
  issues.filter((issue) => !places.some(({ pointer }) => isWithin(issue.pointer, pointer)));

export function Notes({ issues, id }: { issues: Issue[]; id?: string }) {
  const [shown, more] = usePaged(issues, 5);
  return (
    <div class="notes" id={id}>
      {shown.map((issue, i) => (
        <div key={i} class={`note note-${issue.severity}`} data-pointer={issue.pointer}>
          <Icon name={issue.severity} label={SEVERITY_TITLES[issue.severity]} />
          <div>
            <IssueText issue={issue} />
          </div>
          <FixButton issue={issue} />
        </div>
      ))}
      {more}
    </div>
  );
}

interface InputProps {
  label: string;
  value: string;
  toPatch(typed: string): JsonPatch;
  /** Why what was typed cannot be written into the text. */
  objection?(typed: string): string | undefined;
  placeholder?: string;
  isProse?: boolean;
  id?: string;
  /** The id of its notes. */
  notes?: string;
  isInvalid?: boolean;
}

export function Input({ label, value, toPatch, objection, placeholder, isProse, id, notes, isInvalid }: InputProps) {
  // What is being typed may differ from the text for a while: "1." is not yet a number.
  const [typed, setTyped] = useState<string>();
  const problem = typed === undefined || typed === value ? undefined : objection?.(typed);
  const commit = (next: string) => {
    if (next !== value && !objection?.(next)) edit(toPatch(next), { isTyping: true });
  };
  const valueBeforeTyping = useRef(value);
  function finish() {
    if (typed === undefined) return;
    if (problem) {
      // The last text that could be written is only a part of what the user meant.
      commit(valueBeforeTyping.current);
      notify(`${problem} It is still "${valueBeforeTyping.current}".`);
    }
    setTyped(undefined);
  }
  useLayoutEffect(() => {
    if (typed === undefined) return;
    finishTyping.value = finish;
    return () => {
      if (finishTyping.peek() === finish) finishTyping.value = undefined;
    };
  });
  const shared = {
    id,
    placeholder,
    value: typed ?? value,
    autocomplete: 'off',
    spellcheck: false,
    'aria-label': label,
    'aria-describedby': notes,
    'aria-invalid': isInvalid || problem !== undefined,
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      if (typed === undefined) {
        valueBeforeTyping.current = value;
        startUndoStep();
      }
      setTyped(currentTarget.value);
      commit(currentTarget.value);
    },
    onBlur: finish,
  };
  return (
    <div class="input-box">
      {isProse ? <textarea rows={1} {...shared} /> : <input type="text" class="mono" {...shared} />}
      {problem && (
        <small class="error" role="alert">
          {problem}
        </small>
      )}
    </div>
  );
}

export const hasError = (issues: Issue[]): boolean => issues.some(({ severity }) => severity === 'error');

/** A labelled input, with its findings below it. */
export function Field({ issues, hint, ...input }: InputProps & { issues: Issue[]; hint?: string }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>
        {input.label} {hint && <small>{hint}</small>}
      </label>
      <Input {...input} id={id} notes={`${id}-notes`} isInvalid={hasError(issues)} />
      <Notes id={`${id}-notes`} issues={issues} />
    </div>
  );
}

/** A member's name cannot be one that its object already has. */
export const nameTaken = (member: Place) => (name: string) =>
  name !== member.key && member.parent?.get(name).node ? 'That name is taken.' : undefined;

/** Adds a row to the list before it, and selects the row's first field. */
export function AddButton({ patch, children }: { patch: () => JsonPatch; children: ComponentChildren }) {
  function add({ currentTarget }: { currentTarget: Element }) {
    edit(patch());
    requestAnimationFrame(() => {
      const input = currentTarget.previousElementSibling?.lastElementChild?.querySelector('input');
      input?.focus();
      input?.select();
    });
  }
  return (
    <button type="button" class="quiet add" onClick={add}>
      <Icon name="add" /> {children}
    </button>
  );
}

export function RemoveButton({ label, patch }: { label: string; patch: () => JsonPatch }) {
  function remove({ currentTarget }: { currentTarget: Element }) {
    // The row is about to go, and what follows its list is the way to add another.
    const next = currentTarget.closest('ul')?.nextElementSibling as HTMLElement | null;
    next?.focus({ preventScroll: true });
    edit(patch());
  }
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} onClick={remove}>
      <Icon name="close" />
    </button>
  );
}
