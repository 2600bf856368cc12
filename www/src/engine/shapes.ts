// Where each API keeps a tool's fields, learnt by having the package write a tool in that API's shape.
import { type Api, convert, outline, providers, type ToolOutline } from 'toolvet';
import type { WebhookTool } from 'toolvet/calls';

/** A tool, with the places of its fields whether or not it has them yet. */
export interface Tool extends Required<Omit<ToolOutline, 'shape'>>, Pick<ToolOutline, 'shape'> {
  /** The keys that its definition can have. */
  fields: string[];
}

/** Each place is relative to the definition. */
type Shape = Pick<Tool, 'namePointer' | 'descriptionPointer' | 'schemaPointer' | 'fields'>;

const SAMPLE = {
  name: 'sample',
  description: 'A sample.',
  strict: true,
  parameters: { type: 'object', properties: { a: { type: 'string' } }, required: ['a'], additionalProperties: false },
};

const WEBHOOK_FIELDS: (keyof WebhookTool)[] = ['endpointUrl', 'credential', 'headers', 'timeoutSeconds'];

const shapes = new Map<Api, Shape>();

function learn(api: Api): Shape {
  const target = { api, provider: providers.find(({ apis }) => apis.includes(api))?.name };
  const { tools } = convert(SAMPLE, target);
  const { definition, namePointer, descriptionPointer, schemaPointer } = outline(tools, target).tools[0] as Tool;
  const keys = definition.split('/').slice(1);
  const written = keys.reduce<object>((value, key) => Reflect.get(value, key), tools);
  return {
    namePointer: namePointer.slice(definition.length),
    descriptionPointer: descriptionPointer.slice(definition.length),
    schemaPointer: schemaPointer.slice(definition.length),
    fields: [...Object.keys(written), ...(api === 'webhook' ? WEBHOOK_FIELDS : [])],
  };
}

export function withShape(tool: ToolOutline): Tool {
  // A plain tool is a webhook tool that has none of the webhook's own fields yet.
  const api = tool.shape ?? 'webhook';
  const shape = shapes.get(api) ?? learn(api);
  shapes.set(api, shape);
  return {
    namePointer: tool.definition + shape.namePointer,
    descriptionPointer: tool.definition + shape.descriptionPointer,
    schemaPointer: tool.definition + shape.schemaPointer,
    fields: shape.fields,
    ...tool,
  };
}
