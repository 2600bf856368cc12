import { type Converted, convert, type Target } from 'toolvet';

/** The converted tools as text, with what became of them. */
export function conversion(text: string, target: Target): Omit<Converted, 'tools'> & { output: string } {
  const { tools, changes, skipped } = convert(text, target);
  return { output: JSON.stringify(tools, null, 2), changes, skipped };
}
