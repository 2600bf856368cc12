// What the probe tries: for each rule a faulty request, and a valid twin that differs only in the fault.
import type { JsonSchema } from '../../core/types.js';
import type { TableRow } from '../../generated/tables.js';
import type { Api } from '../../generated/types.js';
import { IMAGE, SOUND } from './attachments.js';
import {
  assistant,
  type Body,
  closedObject,
  DESCRIPTION,
  exchange,
  ID,
  NAME,
  OTHER_ID,
  OTHER_NAME,
  QUESTION,
  tool,
  user,
  type Valid,
} from './requests.js';

type WithoutSeverity<Row> = Row extends unknown ? Omit<Row, 'severity'> : never;

/** A row of a table, before an answer has shown whether it holds. */
export type Claim = WithoutSeverity<TableRow>;

export interface Trial {
  /** The fault, in words. */
  title: string;
  /** The row that says that it is refused. */
  row: Claim;
  twin: Body;
  faulty: Body;
}

/** A number that the endpoint may put a limit on. */
export interface Limit {
  title: string;
  row(max: number): Claim;
  request(size: number): Body;
  /** Every server takes the lowest size. No limit is looked for above the highest. */
  lowest: number;
  highest: number;
}

const STRING = { type: 'string' };
const NUMBER = { type: 'number' };

/** A keyword, the schema of a parameter without it, and its value. */
const KEYWORDS = [
  ['minLength', STRING, 1],
  ['pattern', STRING, '^[A-Z]+$'],
  ['const', STRING, 'Ansel'],
  ['default', STRING, 'Ansel'],
  ['examples', STRING, ['Ansel']],
  ['not', STRING, { type: 'string', enum: ['Ansel'] }],
  ['allOf', STRING, [STRING]],
  ['oneOf', STRING, [STRING]],
  ['minimum', NUMBER, 1],
  ['exclusiveMinimum', NUMBER, 1],
  ['multipleOf', NUMBER, 2],
  ['maxItems', { type: 'array', items: STRING }, 2],
  ['uniqueItems', { type: 'array', items: STRING }, true],
  ['propertyNames', closedObject({ name: STRING }), STRING],
] as const;

function toolTrials(valid: Valid): Trial[] {
  const twin = valid();
  const two = valid({ tools: [tool(NAME), tool(OTHER_NAME)] });
  const forced = valid({ tool_choice: { type: 'function', function: { name: NAME } } });
  const auto = valid({ tool_choice: 'auto' });
  const reason = 'by this endpoint';
  return [
    {
      title: 'a name with a space',
      row: { rule: 'invalid-name', alphabet: { punctuation: '_-.' } },
      twin,
      faulty: twin.swap(NAME, 'get tide'),
    },
    {
      title: 'a name with a dot',
      row: { rule: 'invalid-name', alphabet: { punctuation: '_-' } },
      twin,
      faulty: twin.swap(NAME, 'get.tide'),
    },
    {
      title: 'two tools with one name',
      row: { rule: 'duplicate-name' },
      twin: two,
      faulty: two.swap(OTHER_NAME, NAME),
    },
    { title: 'an empty description', row: { rule: 'empty-description' }, twin, faulty: twin.swap(DESCRIPTION, '') },
    { title: 'a tool without a schema', row: { rule: 'missing-schema' }, twin, faulty: twin.withoutSchema() },
    {
      title: 'a choice of any tool',
      row: { rule: 'unsupported-choice', modes: ['required'], reason },
      twin: auto,
      faulty: valid({ tool_choice: 'required' }),
    },
    {
      title: 'a choice of one tool',
      row: { rule: 'unsupported-choice', modes: ['named'], reason },
      twin: auto,
      faulty: forced,
    },
    {
      title: 'a choice of an undeclared tool',
      row: { rule: 'undeclared-choice' },
      twin: forced,
      faulty: forced.swapFirst(NAME, OTHER_NAME),
    },
  ];
}

/** @param isStrict Whether `base` has a strict tool, whose objects then have to be closed in every twin. */
function schemaTrials(base: Body, { isStrict }: { isStrict: boolean }): Trial[] {
  const object = (properties: Record<string, unknown>) =>
    isStrict ? closedObject(properties) : { type: 'object', properties };
  const root = (title: string, row: Claim, twin: JsonSchema, faulty: JsonSchema): Trial => ({
    title: isStrict ? `${title}, under strict` : title,
    row: { ...row, schemas: isStrict ? 'strict' : 'tools' },
    twin: base.withSchema(twin),
    faulty: base.withSchema(faulty),
  });
  const parameter = (title: string, row: Claim, twin: unknown, faulty: unknown) =>
    root(title, row, object({ port: twin }), object({ port: faulty }));
  const plain = object({ port: STRING });
  const list = { type: 'array', items: STRING };
  const withNode = (next: unknown) => ({
    ...object({ port: { $ref: '#/$defs/node' } }),
    $defs: { node: object({ next: { type: 'array', items: next } }) },
  });
  const onlyStrict = [
    root('an open object', { rule: 'open-object', objects: 'all' }, plain, {
      ...plain,
      additionalProperties: undefined,
    }),
    root('an optional property', { rule: 'optional-property' }, plain, { ...plain, required: [] }),
  ];
  return [
    root('a root without a type', { rule: 'non-object-root', refuses: 'not-typed-object' }, plain, {
      ...plain,
      type: undefined,
    }),
    root('a root without properties', { rule: 'missing-properties' }, plain, { ...object({}), properties: undefined }),
    root('a union at the root', { rule: 'root-combinator', keywords: ['anyOf'] }, plain, { ...plain, anyOf: [plain] }),
    root('a required name that is no property', { rule: 'undeclared-required' }, plain, {
      ...plain,
      required: ['port', 'day'],
    }),
    root(
      'a property with brackets in its name',
      { rule: 'invalid-property-name', alphabet: { punctuation: '_-.' }, max: 64 },
      plain,
      object({ 'port[]': STRING }),
    ),
    root('a recursive schema', { rule: 'recursive-schema' }, withNode(STRING), withNode({ $ref: '#/$defs/node' })),
    root('a reference to nothing', { rule: 'dangling-ref' }, withNode(STRING), withNode({ $ref: '#/$defs/lost' })),
    parameter('an array without items', { rule: 'missing-items' }, list, { type: 'array' }),
    parameter('a list as items', { rule: 'tuple-items' }, list, { type: 'array', items: [STRING] }),
    parameter('an unknown type', { rule: 'unknown-type' }, STRING, { type: 'text' }),
    parameter('a list of types', { rule: 'type-list' }, STRING, { type: ['string', 'null'] }),
    parameter('a parameter without a type', { rule: 'missing-type', refuses: 'without-literals' }, STRING, {
      description: 'A port.',
    }),
    parameter('`true` as a schema', { rule: 'boolean-schema' }, STRING, true),
    parameter(
      'a pattern with a lookahead',
      { rule: 'unsupported-pattern', features: ['lookaround'] },
      { ...STRING, pattern: '^A.*$' },
      { ...STRING, pattern: '^(?=A).*$' },
    ),
    parameter(
      'a pattern with `\\d`',
      { rule: 'pattern-beyond-grammar' },
      { ...STRING, pattern: '^[0-9]+$' },
      { ...STRING, pattern: '^\\d+$' },
    ),
    parameter(
      'a pattern without `^` and `$`',
      { rule: 'pattern-beyond-grammar', onlyUnanchored: true },
      { ...STRING, pattern: '^[A-Z]+$' },
      { ...STRING, pattern: '[A-Z]+' },
    ),
    ...KEYWORDS.map(([keyword, schema, value]) =>
      parameter(`\`${keyword}\``, { rule: 'unsupported-keyword', keywords: [keyword] }, schema, {
        ...schema,
        [keyword]: value,
      }),
    ),
    ...(isStrict ? onlyStrict : []),
  ];
}

function historyTrials(valid: Valid): Trial[] {
  const twin = valid({ messages: exchange(ID) });
  const two = valid({ messages: exchange(ID, OTHER_ID) });
  const longer = valid({ messages: [...exchange(ID), assistant, user] });
  const talk = valid({ messages: [user, assistant, user] });
  return [
    {
      title: 'a result without its call',
      row: { rule: 'orphan-result' },
      twin: longer,
      faulty: longer.withTurns(0, 3, 2),
    },
    { title: 'a call without its result', row: { rule: 'unanswered-call' }, twin, faulty: twin.withTurns(0, 1, 0) },
    {
      title: 'a result after later turns',
      row: { rule: 'misplaced-result', refuses: ['late'] },
      twin: longer,
      faulty: longer.withTurns(0, 1, 4, 3, 2),
    },
    { title: 'two results for one call', row: { rule: 'duplicate-result' }, twin, faulty: twin.repeating('result') },
    { title: 'two calls with one id', row: { rule: 'duplicate-call-id' }, twin: two, faulty: two.swap(OTHER_ID, ID) },
    {
      title: 'a call id with a colon',
      row: { rule: 'invalid-call-id', alphabet: { punctuation: '_-' } },
      twin,
      faulty: twin.swap(ID, 'call:0001'),
    },
    {
      title: 'an empty message',
      row: { rule: 'empty-message', counts: 'absent-or-empty' },
      twin: talk,
      faulty: talk.swapFirst(QUESTION, ''),
    },
    {
      title: 'a last turn by the model',
      row: { rule: 'trailing-assistant' },
      twin: talk,
      faulty: talk.withTurns(0, 1),
    },
    {
      title: 'a first turn by the model',
      row: { rule: 'wrong-opening-turn' },
      twin: talk,
      faulty: talk.withTurns(1, 2),
    },
  ];
}

/** A tool may return either, and a model that takes only text then refuses every later request. */
function mediaTrials(valid: Valid, api: Api): Trial[] {
  const question = { type: 'text', text: QUESTION };
  const asking = (...content: object[]) => valid({ messages: [{ role: 'user', content }] });
  const trial = (title: string, kind: 'image' | 'audio', part: object): Trial => ({
    title,
    row: { rule: 'unsupported-media', kinds: [kind], reason: 'by this endpoint' },
    twin: asking(question),
    faulty: asking(question, part),
  });
  // Not every other API has a form for a sound.
  return [trial('an image', 'image', IMAGE), ...(api === 'chat' ? [trial('a sound', 'audio', SOUND)] : [])];
}

/** Every trial. The loose ones come before the strict ones, whose fault they may already explain. */
export const trialsOf = (valid: Valid, api: Api): Trial[] => [
  ...toolTrials(valid),
  ...schemaTrials(valid(), { isStrict: false }),
  ...schemaTrials(valid({ tools: [tool(NAME, true)] }), { isStrict: true }),
  ...historyTrials(valid),
  ...mediaTrials(valid, api),
];

const nested = (depth: number): JsonSchema =>
  depth === 0 ? STRING : { type: 'object', properties: { port: nested(depth - 1) } };

export const limitsOf = (valid: Valid): Limit[] => [
  {
    title: "the length of a tool's name",
    row: (max) => ({ rule: 'long-name', max }),
    request: (size) => valid().swap(NAME, 'a'.repeat(size)),
    lowest: 9,
    highest: 265,
  },
  {
    title: 'the length of a description',
    row: (max) => ({ rule: 'long-description', max }),
    request: (size) => valid().swap(DESCRIPTION, ''.padEnd(size, DESCRIPTION)),
    lowest: 20,
    highest: 4116,
  },
  {
    title: 'the length of a call id',
    row: (max) => ({ rule: 'invalid-call-id', max }),
    request: (size) => valid({ messages: exchange(ID) }).swap(ID, ID.padEnd(size, '0')),
    lowest: ID.length,
    highest: 137,
  },
  {
    title: 'the depth of a schema',
    row: (max) => ({ rule: 'deep-schema', method: 'containers', max, schemas: 'tools' }),
    request: (size) => valid().withSchema(nested(size)),
    lowest: 1,
    highest: 17,
  },
  {
    title: 'the `maxLength` of a string',
    row: (max) => ({ rule: 'large-repetition', max, schemas: 'tools' }),
    request: (size) => valid().withSchema({ type: 'object', properties: { port: { ...STRING, maxLength: size } } }),
    lowest: 1,
    highest: 4097,
  },
  {
    title: 'the number of tools',
    row: (max) => ({ rule: 'too-many-tools', max }),
    request: (size) => valid({ tools: Array.from({ length: size }, (_, i) => tool(`t${i}`)) }),
    lowest: 1,
    highest: 257,
  },
];
