// The fields that only a webhook tool has.
import { useId } from 'preact/hooks';
import type { Issue } from '../engine/issues.js';
import { usePaged } from '../ui/paged.js';
import { AddButton, Field, hasError, Input, inside, Notes, nameTaken, outside, RemoveButton } from './fields.js';
import { addMember, asNumber, edit, remove, rename, set, setOrRemove } from './patches.js';
import type { Place } from './place.js';

export const webhookPlaces = (definition: Place) => ({
  endpoint: definition.get('endpointUrl'),
  credential: definition.get('credential'),
  headers: definition.get('headers'),
  timeout: definition.get('timeoutSeconds'),
});

interface Props {
  definition: Place;
  /** Whether the tool is a webhook already. */
  isOne: boolean;
  issues: Issue[];
  /** The findings about an endpoint that is not there. */
  blank: Issue[];
}

export function Webhook({ definition, isOne, issues, blank }: Props) {
  const { endpoint, credential, headers, timeout } = webhookPlaces(definition);
  const [rows, more] = usePaged(headers.members);
  if (!isOne) return <AddButton patch={() => set(endpoint, '')}>Add a webhook endpoint</AddButton>;
  return (
    <fieldset>
      <legend>Webhook</legend>
      <Field
        label="Endpoint URL"
        placeholder="https://"
        value={endpoint.string}
        toPatch={(typed) => set(endpoint, typed)}
        issues={[...inside(issues, endpoint), ...blank]}
      />
      <div class="field-pair">
        <Field
          label="Credential"
          hint="Its name, never its token"
          value={credential.string}
          toPatch={(typed) => setOrRemove(credential, typed)}
          issues={inside(issues, credential)}
        />
        <Field
          label="Timeout"
          hint="In seconds"
          placeholder="30"
          value={timeout.unambiguous}
          toPatch={(typed) => asNumber(setOrRemove(timeout, typed), typed)}
          issues={inside(issues, timeout)}
        />
      </div>
      <fieldset class="field">
        <legend>
          Headers <small>A link leaves out those that may be secret</small>
        </legend>
        <Notes issues={outside(inside(issues, headers), ...headers.members)} />
        <ul class="headers">
          {rows.map((header, i) => (
            <Header key={i} header={header} issues={inside(issues, header)} />
          ))}
        </ul>
        {more ||
          ((!headers.node || headers.is('object')) && (
            <AddButton patch={() => addMember(headers, 'X-Header', '')}>Add a header</AddButton>
          ))}
      </fieldset>
      <button
        type="button"
        class="quiet add"
        onClick={() => edit([endpoint, credential, headers, timeout].flatMap(remove))}
      >
        Remove the webhook
      </button>
    </fieldset>
  );
}

function Header({ header, issues }: { header: Place; issues: Issue[] }) {
  const notes = useId();
  return (
    <li>
      <div class="header-row">
        <Input
          label="Header name"
          value={header.key}
          objection={nameTaken(header)}
          toPatch={(typed) => rename(header, typed)}
          notes={notes}
          isInvalid={hasError(issues)}
        />
        <Input
          label={`Value of ${header.key}`}
          placeholder="Value"
          value={header.string}
          toPatch={(typed) => set(header, typed)}
          notes={notes}
        />
        <RemoveButton label={`Remove ${header.key}`} patch={() => remove(header)} />
      </div>
      <Notes id={notes} issues={issues} />
    </li>
  );
}
