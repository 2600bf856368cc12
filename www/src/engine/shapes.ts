// Where each API keeps a tool's fields.
import { type ApiInfo, apis, type ToolOutline } from 'toolvet';
import { tokens } from 'toolvet/source';

/** A tool, with the places of its fields whether or not it has them yet. */
export interface Tool extends Required<Omit<ToolOutline, 'shape'>>, Pick<ToolOutline, 'shape'> {
  /** The keys that its definition can have. */
  fields: string[];
}

export function withShape(tool: ToolOutline): Tool {
  // A plain tool is a webhook tool that has none of the webhook's own fields yet.
  const api = apis.find(({ name }) => name === (tool.shape ?? 'webhook')) as ApiInfo;
  return {
    namePointer: tool.definition + api.namePointer,
    descriptionPointer: tool.definition + api.descriptionPointer,
    schemaPointer: tool.definition + api.schemaPointer,
    fields: api.fields,
    ...tool,
  };
}

/** Whether its shape has a `strict` field. */
export const canSayStrict = ({ shape, fields }: Tool): boolean => shape === undefined || fields.includes('strict');

/** The function tools that do not say `"strict": true`. */
export function withoutStrictFlag(json: string, tools: Tool[]): Tool[] {
  const functions = tools.filter(({ kind }) => kind === 'function');
  const root = functions.length > 0 && JSON.parse(json.trimStart());
  const valueAt = (pointer: string) => tokens(pointer).reduce((value, token) => value?.[token], root);
  return functions.filter(({ definition }) => valueAt(`${definition}/strict`) !== true);
}
