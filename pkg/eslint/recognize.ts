// `check` trusts that it was given tools. A linter is shown every object of a project, and so asks for more proof.
import { apis, type ToolOutline } from 'toolvet';
import { isRecord } from '../core/plain/members.js';
import { childOf } from '../core/pointer.js';
import { TELLTALE_KEYS } from '../generated/keys.js';
import { valueAt } from '../source/value.js';

/** Whether this is a tool beyond doubt, and not a call, a `tool_choice`, a contract's ABI or a package's manifest. */
export function isSurelyTool({ shape, definition, descriptionPointer, schemaPointer }: ToolOutline, root: unknown) {
  const schema = schemaPointer === undefined ? undefined : valueAt(root, schemaPointer);
  if (isRecord(schema) && (schema.type === 'object' || schema.type === 'OBJECT' || isRecord(schema.properties)))
    return true;
  const api = apis.find(({ name }) => name === shape);
  if (!api || descriptionPointer === undefined) return false;
  const hasTelltale = TELLTALE_KEYS.some((key) => valueAt(root, childOf(definition, key)) !== undefined);
  return hasTelltale || api.holders.length > 0 || (isRecord(schema) && !api.isPlatform);
}
