import type { Issue } from '../engine/issues.js';
import type { Tool } from '../engine/shapes.js';
import { checked, understood } from '../state/document.js';
import { inputView } from '../state/layout.js';
import { chosenTool } from '../state/tools.js';
import { Empty } from '../ui/empty.js';
import { ToolPicker } from '../ui/tool-picker.js';
import { excerpt } from './excerpt.js';
import { Field, inside, Notes, outside } from './fields.js';
import { Parameters } from './parameters.js';
import { set } from './patches.js';
import type { Place } from './place.js';
import { Webhook, webhookPlaces } from './webhook.js';

/** The chosen tool, or a bare schema, as fields. It holds no copy: it reads the text, and patches it. */
export function Form() {
  const root = excerpt.value?.place;
  const tool = chosenTool();
  const issues = checked.value?.issues ?? [];
  if (root && !checked.value) return null;
  if (checked.value && checked.value.kind !== 'unknown' && !checked.value.origin.isPlainJson) {
    return (
      <Empty title="The form edits plain JSON">
        <p>Press "Convert to JSON" above. Undo brings this text back.</p>
      </Empty>
    );
  }
  if (root && tool && root.at(tool.definition).is('object')) {
    return (
      <div class="form">
        <ToolPicker />
        <ToolFields key={tool.pointer} root={root} tool={tool} issues={inside(issues, root)} />
      </div>
    );
  }
  if (root && understood.value?.kind === 'schema') {
    return (
      <div class="form">
        <Parameters schema={root} issues={issues} />
      </div>
    );
  }
  return (
    <Empty title={root ? 'There is no tool here' : 'The text is not JSON yet'}>
      <p>The form shows a function tool or a JSON Schema.</p>
      <button type="button" onClick={() => (inputView.value = 'json')}>
        Edit the JSON
      </button>
    </Empty>
  );
}

function ToolFields({ root, tool, issues }: { root: Place; tool: Tool; issues: Issue[] }) {
  const definition = root.at(tool.definition);
  const name = root.at(tool.namePointer);
  const description = root.at(tool.descriptionPointer);
  const schema = root.at(tool.schemaPointer);
  // A tool in any shape is asked for an endpoint when it goes to a platform of webhooks.
  const isWebhook =
    tool.shape === 'webhook' ||
    webhookPlaces(definition).endpoint.node !== undefined ||
    issues.some(({ rule }) => rule === 'blank-endpoint');
  const canBeWebhook = isWebhook || tool.shape === undefined;
  const webhook = canBeWebhook ? Object.values(webhookPlaces(definition)) : [];
  // A finding about a missing key points at its object, so these are placed by their rules.
  const rest = Object.groupBy(outside(issues, name, description, schema, ...webhook), ({ rule }) =>
    rule === 'missing-description' ? 'description' : rule === 'blank-endpoint' ? 'endpoint' : 'tool',
  );
  return (
    <>
      <Notes issues={rest.tool ?? []} />
      <Field label="Name" value={name.string} toPatch={(typed) => set(name, typed)} issues={inside(issues, name)} />
      <Field
        isProse
        label="Description"
        hint="Tells the model when to call the tool"
        value={description.string}
        toPatch={(typed) => set(description, typed)}
        issues={[...inside(issues, description), ...(rest.description ?? [])]}
      />
      <Parameters schema={schema} issues={inside(issues, schema)} />
      {canBeWebhook && (
        <Webhook definition={definition} isOne={isWebhook} issues={issues} blank={rest.endpoint ?? []} />
      )}
    </>
  );
}
