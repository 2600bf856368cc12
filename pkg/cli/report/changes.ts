import type { Change } from '../../generated/types.js';
import type { Output } from '../terminal/output.js';
import { printable } from '../terminal/text.js';
import { placeOf } from './words.js';

/** One line for a change that `fix` or `convert` made. */
export function printChange(output: Output, verb: string, { rule, message, tool, pointer, safe }: Change): void {
  const place = placeOf({ tool, pointer });
  const title = output.paint(safe ? 'good' : 'warning', `${verb}[${rule}]`);
  output.line(`  ${title}: ${printable(message)}${place && output.paint('faint', ` (${printable(place)})`)}`);
}
