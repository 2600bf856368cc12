// Runs a JavaScript or TypeScript module that was named, and takes the tools that it exports.
import { readFileSync } from 'node:fs';
import { createJiti } from 'jiti';
import { toText } from '../../core/serialize.js';
import { plainInput } from '../../core/standard-schema.js';
import { JsonSource } from '../../source/json.js';
import { Lines } from '../../source/span.js';
import { check } from '../core.js';
import { Exit, Failure, reasonOf } from '../failure.js';
import { printFailure } from '../terminal/output.js';
import { generatedDocument } from './documents.js';
import { indented } from './indent.js';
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

/** A document for each export that is a request or a list, and one for the tools that are exported one by one. */
export async function moduleDocuments(path: string): Promise<Document[]> {
  const found: { name: string; json: string; kind: string }[] = [];
  const seen = new Set<unknown>();
  const unconverted: unknown[] = [];
  for (const [name, value] of await exportsOf(path)) {
    if (value === null || !['object', 'function'].includes(typeof value) || seen.has(value)) continue;
    seen.add(value);
    const isSchema = '~standard' in (value as object);
    try {
      const json = toText(plainInput(isSdkTool(value) ? { [name]: value } : value).value);
      const { kind } = check(json, {});
      if (kind !== 'unknown' && json !== '[]') found.push({ name, json, kind });
    } catch (error) {
      if (!isSchema) throw new Failure(`in the export \`${name}\`, ${reasonOf(error)}`);
      unconverted.push(error);
    }
  }

  // A schema beside tools is a part of one, or has nothing to do with them. So is a tool beside a list that has it.
  const wholes = found.filter(({ kind }) => kind !== 'schema');
  if (wholes.length === 0 && unconverted.length > 0) throw unconverted[0];
  const distinct = (wholes.length > 0 ? wholes : found).filter(({ json }, i, all) => {
    const inner = json.replace(/^\[|\]$/g, '');
    return !all.some((other, j) => (other.json === json ? j < i : other.json.includes(inner)));
  });
  if (distinct.length === 0) {
    throw new Failure('it exports no tools, schemas or requests', 'For a server, use: toolvet check --mcp -- COMMAND');
  }
  const singles = distinct.filter(({ kind }) => kind === 'tool');
  const list = { name: singles.map(({ name }) => name).join(', '), json: `[${singles.map(({ json }) => json)}]` };
  const find = finder(path);
  return [...distinct.filter(({ kind }) => kind !== 'tool'), ...(singles.length > 0 ? [list] : [])].map(
    ({ name, json }) => generatedDocument(new JsonSource(indented(json)), { label: `export ${name}`, find }),
  );
}

/** The AI SDK's tools have no name but the key that they are under, which here is the export's. */
function isSdkTool(value: unknown): boolean {
  const { name, inputSchema } = value as Record<string, unknown>;
  return name === undefined && inputSchema !== undefined;
}
