// The tree of parameters.
import { useId, useState } from 'preact/hooks';
import type { JsonPatch, RuleName } from 'toolvet';
import { isWithin } from 'toolvet/source';
import { reveal } from '../editor/source.js';
import type { Issue } from '../engine/issues.js';
import { usePaged } from '../ui/paged.js';
import { Choices } from './choices.js';
import { AddButton, hasError, Input, inside, Notes, nameTaken, outside, RemoveButton } from './fields.js';
import {
  addMember,
  edit,
  makeOptional,
  makeRequired,
  remove,
  renameParameter,
  requirements,
  set,
  setOrRemove,
} from './patches.js';
import type { Place } from './place.js';
import { BRANCHING, kindOf, TypePicker } from './type-picker.js';

interface Props {
  schema: Place;
  issues: Issue[];
}

const DEFINING = ['$defs', 'definitions'];

export function Parameters({ schema, issues }: Props) {
  const parts = partsOf(schema, '');
  return (
    <fieldset>
      <legend>Parameters</legend>
      <Notes issues={outside(issues, ...schema.get('properties').members, ...parts.map((part) => part.schema))} />
      <Properties schema={schema} issues={issues} label="Add a parameter" />
      <Parts parts={parts} issues={issues} />
      <OtherKeywords schema={schema} shown={['type', 'properties', 'required']} />
    </fieldset>
  );
}

/** A schema inside another that is not one of its properties. */
interface Part {
  schema: Place;
  title: string;
  /** What its controls call it. */
  name: string;
}

/** An array has a row for its items even if the text lacks them, since choosing their type is how they are added. */
function partsOf(schema: Place, name: string): Part[] {
  const items = schema.get('items');
  const hasItems = items.is('object') || (kindOf(schema) === 'array' && !items.node);
  const branches = BRANCHING.flatMap((keyword) => schema.get(keyword).items).map((branch, i) => ({
    schema: branch,
    title: `Option ${i + 1}`,
    name: name ? `option ${i + 1} of ${name}` : `option ${i + 1}`,
  }));
  const definitions = DEFINING.flatMap((keyword) => schema.get(keyword).members).map((definition) => ({
    schema: definition,
    title: `Definition of ${definition.key}`,
    name: definition.key,
  }));
  return [...(hasItems ? [{ schema: items, title: 'Each item', name: 'each item' }] : []), ...branches, ...definitions];
}

function Parts({ parts, issues, lacksItems }: { parts: Part[]; issues: Issue[]; lacksItems?: boolean }) {
  const [shown, more] = usePaged(parts, 10);
  return (
    <>
      <ul class="parameters">
        {shown.map((part) => (
          <Parameter
            key={part.title}
            {...part}
            issues={inside(issues, part.schema)}
            isMissed={lacksItems && !part.schema.node}
          />
        ))}
      </ul>
      {more}
    </>
  );
}

function addParameter(schema: Place): JsonPatch {
  const type = schema.get('type').string === 'OBJECT' ? 'STRING' : 'string';
  return schema.node
    ? addMember(schema.get('properties'), 'parameter', { type })
    : set(schema, { type: 'object', properties: { parameter: { type } } });
}

function Properties({ schema, issues, label }: Props & { label: string }) {
  const properties = schema.get('properties');
  const [shown, more] = usePaged(properties.members);
  // To add to something that is not an object would be to overwrite it.
  const canAdd = [schema, properties].every((place) => !place.node || place.is('object'));
  return (
    <>
      <ul class="parameters">
        {/* A row's key is its position, as its name changes while it is typed. */}
        {shown.map((parameter, i) => (
          <Parameter
            key={i}
            owner={schema}
            schema={parameter}
            name={parameter.key}
            issues={inside(issues, parameter)}
          />
        ))}
      </ul>
      {more || (canAdd && <AddButton patch={() => addParameter(schema)}>{label}</AddButton>)}
    </>
  );
}

interface ParameterProps extends Props {
  name: string;
  /** The object that has it as a property. A row without one has a `title`. */
  owner?: Place;
  title?: string;
  /** Whether the text lacks it, and a provider refuses that. */
  isMissed?: boolean;
}

function Parameter({ owner, schema, name, title, issues, isMissed }: ParameterProps) {
  const notes = useId();
  const [awaitsValues, setAwaitsValues] = useState(false);
  const description = schema.get('description');
  const properties = schema.get('properties');
  const kind = kindOf(schema);
  const isSchema = schema.is('object');
  const hasProperties = isSchema && (kind === 'object' || properties.is('object'));
  const isNumeric = kind === 'number' || kind === 'integer';
  const hasChoices = schema.get('enum').is('array') || (!schema.get('enum').node && (isNumeric || awaitsValues));
  const parts = partsOf(schema, name);
  const own = outside(issues, ...properties.members, ...parts.map((part) => part.schema));
  const keywordsOfParts = ['items', ...BRANCHING, ...DEFINING].filter((keyword) =>
    parts.some((part) => isWithin(part.schema.pointer, schema.get(keyword).pointer)),
  );
  const shown = ['type', 'description', hasChoices && 'enum', ...keywordsOfParts];
  const hasErrorOf = (rule: RuleName) => hasError(own.filter((issue) => issue.rule === rule));
  return (
    <li class="parameter">
      <div class="parameter-head">
        {owner ? (
          <Input
            label="Parameter name"
            value={name}
            objection={nameTaken(schema)}
            toPatch={(typed) => renameParameter(owner, schema, typed)}
            notes={notes}
            isInvalid={hasErrorOf('invalid-property-name')}
          />
        ) : (
          <p class="input-box muted">{title}</p>
        )}
        <TypePicker
          schema={schema}
          name={name}
          isChoice={kind === 'string' && hasChoices}
          onChoice={setAwaitsValues}
          hasError={isMissed || hasError(own)}
        />
        {owner && (
          <>
            <label class="check">
              <input
                type="checkbox"
                aria-label={`${name} is required`}
                checked={requirements(owner, name).length > 0}
                disabled={owner.get('required').node && !owner.get('required').is('array')}
                onChange={({ currentTarget }) =>
                  edit(currentTarget.checked ? makeRequired(owner, name) : makeOptional(owner, name))
                }
              />{' '}
              required
            </label>
            <RemoveButton label={`Remove ${name}`} patch={() => [...makeOptional(owner, name), ...remove(schema)]} />
          </>
        )}
      </div>
      {isSchema && (
        <Input
          isProse
          label={`Description of ${name}`}
          placeholder="Description"
          value={description.string}
          toPatch={(typed) => setOrRemove(description, typed)}
        />
      )}
      <div class="parameter-extras">
        {hasChoices && <Choices schema={schema} name={name} isNumeric={isNumeric} />}
        <OtherKeywords schema={schema} shown={hasProperties ? [...shown, 'properties', 'required'] : shown} />
      </div>
      <Notes id={notes} issues={own} />
      {hasProperties && <Properties schema={schema} issues={issues} label={`Add a property to ${name}`} />}
      {parts.length > 0 && <Parts parts={parts} issues={issues} lacksItems={hasErrorOf('missing-items')} />}
    </li>
  );
}

/** The keywords that have no field. They stay in the text, and each is a way to its place there. */
function OtherKeywords({ schema, shown }: { schema: Place; shown: (string | false)[] }) {
  const others = schema.members.filter(({ key }) => !shown.includes(key)).slice(0, 20);
  if (others.length === 0) return null;
  return (
    <p class="keywords">
      Also in the JSON:
      {others.map(({ key, pointer }) => (
        <button key={key} type="button" class="link mono" onClick={() => reveal(pointer)}>
          {key}
        </button>
      ))}
    </p>
  );
}
