// Runs a JavaScript or TypeScript module that was named, and takes the tools that it exports.
import { readFileSync } from 'node:fs';
import { createJiti } from 'jiti';
import { toText } from '../../core/serialize.js';
import { plainInput } from '../../core/standard-schema.js';
import type { InputKind, Skipped } from '../../generated/types.js';
import { indented } from '../../source/indent.js';
import { JsonSource } from '../../source/json.js';
import { Lines } from '../../source/span.js';
import { check } from '../core.js';
import { Exit, Failure, reasonOf } from '../failure.js';
import { printFailure } from '../terminal/output.js';
import { generatedDocument } from './documents.js';
import type { Document } from './input.js';
import { displayName } from './paths.js';

async function exportsOf(path: string): Promise<[string, unknown][]> {
  const onExit = () => {
    printFailure('it ended the process as it loaded', displayName(path));
    process.exitCode = Exit.failed;
  };
  // What the module logs, now or later, must not end up inside a report.
  process.stdout.write = process.stderr.write.bind(process.stderr);
  process.once('exit', onExit);
  try {
    const jiti = createJiti(path, {
      fsCache: false,
      interopDefault: false,
      jsx: /x$/i.test(path),
      tsconfigPaths: true,
    });
    const loaded = await jiti.import<Record<string, unknown>>(path);
    // CommonJS has one export, which may be the tools or an object of them.
    const isNamespace = loaded.__esModule || Object.prototype.toString.call(loaded) === '[object Module]';
    return isNamespace ? Object.entries(loaded) : [['default', loaded], ...Object.entries(loaded)];
  } catch (error) {
    const [first = '', ...rest] = reasonOf(error).split('\n');
    throw new Failure(`it failed to load: ${first}`, ...rest.slice(0, 5));
  } finally {
    process.off('exit', onExit);
  }
}

/** Where a tool's name is first written as a string or a key, or else as a word. */
function finder(path: string): NonNullable<Document['generated']>['find'] {
  const text = readFileSync(path, 'utf8');
  const lines = new Lines(text);
  const offsets = new Map<string, number>();
  for (const pattern of [
    /(?<=\bname["']?\s*:\s*["'`])[^"'`\n]+/g,
    /(?<=["'`])[\w .:/-]+(?=["'`])|[\w$]+(?=\s*[:=])/g,
  ]) {
    for (const match of text.matchAll(pattern)) if (!offsets.has(match[0])) offsets.set(match[0], match.index);
  }
  return (tool) => {
    const offset = offsets.get(tool);
    return offset === undefined ? undefined : lines.position(offset);
  };
}

/** An export that the core recognises. */
interface Export {
  name: string;
  value: object;
  json: string;
  kind: InputKind;
  skipped: Skipped[];
}

/** The AI SDK's tools have no name but the key that they are under, which here is the export's. */
const isSdkTool = (value: object) => 'inputSchema' in value && !('name' in value);

function recognised(exports: [string, unknown][]): Export[] {
  const found: Export[] = [];
  const schemaErrors: unknown[] = [];
  for (const [name, value] of exports) {
    if (value === null || (typeof value !== 'object' && typeof value !== 'function')) continue;
    try {
      const isSingle = isSdkTool(value);
      const { value: plain, skipped } = plainInput(isSingle ? { [name]: value } : value);
      const json = toText(isSingle && Array.isArray(plain) ? plain[0] : plain);
      const { kind } = check(json, {});
      if (kind !== 'unknown' && json !== '[]') found.push({ name, value, json, kind, skipped });
    } catch (error) {
      const failure = new Failure(`in the export \`${name}\`, ${reasonOf(error)}`);
      if (!('~standard' in value)) throw failure;
      schemaErrors.push(failure);
    }
  }
  // A schema beside tools is a part of one, or has nothing to do with them.
  const wholes = found.filter(({ kind }) => kind !== 'schema');
  if (wholes.length === 0 && schemaErrors.length > 0) throw schemaErrors[0];
  return wholes.length > 0 ? wholes : found;
}

/** Whether an export only repeats another, as a tool does that is also in an exported list. */
const isRepeat = ({ json, value }: Export, index: number, all: Export[]) =>
  all.some((other, i) =>
    other.json === json || other.value === value
      ? i < index
      : Object.values(other.value).includes(value) || other.json.includes(json.replace(/^\[|\]$/g, '')),
  );

/** A document for each export that is a request or a list, and one for the tools that are exported one by one. */
export async function moduleDocuments(path: string): Promise<Document[]> {
  const exports = recognised(await exportsOf(path)).filter((...args) => !isRepeat(...args));
  if (exports.length === 0) {
    throw new Failure('it exports no tools, schemas or requests', 'For a server, use: toolvet check --mcp -- COMMAND');
  }
  const singles = exports.filter(({ kind }) => kind === 'tool');
  const list = {
    name: singles.map(({ name }) => name).join(', '),
    json: `[${singles.map(({ json }) => json)}]`,
    skipped: [],
  };
  const find = finder(path);
  return [...exports.filter(({ kind }) => kind !== 'tool'), ...(singles.length > 0 ? [list] : [])].map(
    ({ name, json, skipped }) =>
      generatedDocument(new JsonSource(indented(json)), { label: `export ${name}`, skipped, find }),
  );
}
