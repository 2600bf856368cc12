import type { Table } from '../generated/tables.js';
import type { Api, ApiByModel, Finding, Options, Provider, UsualApis } from '../generated/types.js';

/** Where an input is going. What is left out is worked out from the input. */
export type Target = Pick<
  Options,
  'provider' | 'api' | 'model' | 'url' | 'strict' | 'geminiField' | 'server' | 'tables'
>;

/** The same options, in which `provider` may also be one that their own `tables` describe. */
export type OrOwnProvider<Known extends Target> =
  Known | (Omit<Known, 'provider' | 'tables'> & { provider?: string | readonly string[]; tables: readonly Table[] });

/** A target, and what to report. */
export type CheckOptions = Target & Pick<Options, 'advice' | 'rules' | 'overrides' | 'conversation'>;

/** A target, and which repairs to make. */
export type FixOptions = CheckOptions & Pick<Options, 'unsafe'>;

/** A target for `convert` and `toolset`, the rules to hold the tools to, and whether a tool may be left out. */
export type ConvertOptions = Target & Pick<Options, 'rules' | 'lossy' | 'lossyMedia' | 'portableNames'>;

/** A JSON Patch (RFC 6902). */
export type JsonPatch = NonNullable<Finding['fix']>['patch'];

/** A JSON Schema object. */
export type JsonSchema = { [keyword: string]: unknown };

type ObjectSchema = JsonSchema & { type: 'object' };

/** A function tool in each API's shape. A built-in tool that was passed in comes out as it was. */
export interface ToolShapes {
  chat: {
    type: 'function';
    function: { name: string; description?: string; parameters?: JsonSchema; strict?: boolean };
  };
  responses: { type: 'function'; name: string; description?: string; parameters: JsonSchema; strict: boolean };
  messages: { name: string; description?: string; input_schema: ObjectSchema; strict?: boolean };
  'generate-content': {
    functionDeclarations: {
      name: string;
      description?: string;
      parametersJsonSchema?: JsonSchema;
      /** In place of `parametersJsonSchema`, with `geminiField: 'parameters'` or for a tool that came with it. */
      parameters?: JsonSchema;
    }[];
  };
  converse: { toolSpec: { name: string; description?: string; inputSchema: { json: JsonSchema }; strict?: boolean } };
  interactions: { type: 'function'; name: string; description?: string; parameters?: JsonSchema };
  ollama: { type: 'function'; function: { name: string; description?: string; parameters?: JsonSchema } };
  mcp: { name: string; description?: string; inputSchema: ObjectSchema };
  reygrid: {
    type: 'function';
    function: { name: string; instructions?: string; parameters?: JsonSchema; strict?: boolean };
  };
  webhook: { name: string; description?: string; parameters?: JsonSchema };
}

/** The API that the target's model calls for, or `never`. */
type ApiOfModel<T, Case = ApiByModel> = Case extends { target: infer Matched; api: infer Named extends Api }
  ? T extends Matched
    ? Named
    : never
  : never;

/** The API that a target stands for, as far as its type says. */
export type ApiOf<T> = T extends { api: infer Named extends Api }
  ? Named
  : T extends ApiByModel['target']
    ? ApiOfModel<T>
    : T extends { provider: infer Named extends Provider }
      ? UsualApis[Named]
      : Api;
