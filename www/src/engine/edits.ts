import { type FixOptions, fix, type JsonPatch } from 'toolvet';
import { JsonSource } from 'toolvet/source';

export const patch = (text: string, operations: JsonPatch): string => new JsonSource(text).apply(operations);

export function fixAll(text: string, options: FixOptions): { output: string; repairs: number; isOk: boolean } {
  const { output, changes, report } = fix(text, options);
  return { output, repairs: changes.length, isOk: report.ok };
}
