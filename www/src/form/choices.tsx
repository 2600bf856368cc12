import { useState } from 'preact/hooks';
import type { JsonPatch } from 'toolvet';
import { usePaged } from '../ui/paged.js';
import { RemoveButton } from './fields.js';
import { append, asNumber, edit, NUMBER, remove } from './patches.js';
import type { Place } from './place.js';

function objectionTo(typed: string, list: Place, isNumeric: boolean): string | undefined {
  if (isNumeric && !NUMBER.test(typed)) return 'That is not a number.';
  const value = isNumeric ? Number(typed) : typed;
  return list.items.some(({ node }) => node?.value === value) ? 'That value is already allowed.' : undefined;
}

/** An `enum` without `null` would refuse the null that the schema's type allows. */
function withNull(schema: Place, patch: JsonPatch): JsonPatch {
  const list = schema.get('enum');
  const isNullable = schema.get('type').items.some(({ string }) => string === 'null');
  return isNullable && !list.node ? [...patch, { op: 'add', path: `${list.pointer}/-`, value: null }] : patch;
}

/** The values of a schema's `enum`. */
export function Choices({ schema, name, isNumeric }: { schema: Place; name: string; isNumeric: boolean }) {
  const list = schema.get('enum');
  const { items } = list;
  const [shown, more] = usePaged(items, 30);
  const [problem, setProblem] = useState<string>();
  function add({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const typed = currentTarget.value.trim();
    const objection = typed ? objectionTo(typed, list, isNumeric) : undefined;
    setProblem(objection);
    if (objection) return;
    currentTarget.value = '';
    if (typed) edit(withNull(schema, isNumeric ? asNumber(append(list, typed), typed) : append(list, typed)));
  }
  return (
    <div class="choices">
      <ul aria-label={`Allowed values of ${name}`}>
        {shown.map((item) => (
          <li key={item.key}>
            <span class="mono">{item.unambiguous}</span>
            {/* An empty `enum` would allow nothing. */}
            <RemoveButton
              label={`Remove the value ${item.unambiguous}`}
              patch={() => remove(items.length > 1 ? item : list)}
            />
          </li>
        ))}
      </ul>
      <input
        type="text"
        aria-label={`Add an allowed value to ${name}`}
        aria-invalid={problem !== undefined}
        placeholder="+ allowed value"
        autocomplete="off"
        onInput={() => setProblem(undefined)}
        onKeyDown={(event) => event.key === 'Enter' && !event.isComposing && add(event)}
        onBlur={add}
      />
      {problem && (
        <small class="error" role="alert">
          {problem}
        </small>
      )}
      {more}
    </div>
  );
}
