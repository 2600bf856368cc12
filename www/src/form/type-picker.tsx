import { TYPES } from '../schema.js';
import { Select } from '../ui/select.js';
import { edit, remove, setType, typePlace } from './patches.js';
import type { Place } from './place.js';

/** The keywords whose schemas are alternatives or parts of the one that has them. */
export const BRANCHING = ['anyOf', 'oneOf', 'allOf'];

/** The schema's one type, if it is one that JSON Schema has. */
export const kindOf = (schema: Place): string | undefined =>
  TYPES.find((known) => known === typePlace(schema).string.toLowerCase());

interface Props {
  schema: Place;
  name: string;
  /** A choice is a string with an `enum`. Until it has its first value, the text cannot show that it is one. */
  isChoice: boolean;
  onChoice(isChoice: boolean): void;
  hasError: boolean;
}

export function TypePicker({ schema, name, isChoice, onChoice, hasError }: Props) {
  const written = typePlace(schema).string;
  const kind = kindOf(schema);
  const suffix = typePlace(schema).key === 'type' || schema.get('type').items.length < 2 ? '' : ' or null';
  // Such a keyword gives the type itself, which one that is chosen here could contradict.
  const deferredTo = written ? undefined : [...BRANCHING, '$ref'].find((keyword) => schema.get(keyword).node);
  const types = TYPES.filter((type) => !suffix || type !== 'null')
    .flatMap((type) => (type === 'string' ? [type, 'choice'] : [type]))
    .map((type) => [type, type + suffix] as const);
  function change(chosen?: string) {
    if (!chosen) return;
    onChoice(chosen === 'choice');
    if (isChoice && chosen === 'string') edit(remove(schema.get('enum')));
    else edit(setType(schema, chosen === 'choice' ? 'string' : chosen));
  }
  return (
    <Select
      isBare
      label={`Type of ${name}`}
      value={isChoice ? 'choice' : kind}
      disabled={(schema.node && !schema.is('object')) || deferredTo !== undefined}
      isInvalid={hasError && !kind && !deferredTo}
      options={kind ? types : [[undefined, written || deferredTo || 'no type'], ...types]}
      onChange={change}
    />
  );
}
