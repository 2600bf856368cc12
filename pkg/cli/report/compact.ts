import { hideSecrets } from '../../core/secrets.js';
import type { Output } from '../terminal/output.js';
import { printable } from '../terminal/text.js';
import { answerOf, meaningOf, quoteOf } from './answer.js';
import type { Reporter } from './reporter.js';
import { printSummary } from './words.js';

/** A line for each finding. */
export const compact = (output: Output): Reporter => ({
  add(checked) {
    for (const finding of checked.report.findings) {
      const { severity, rule, message, tool, pointer, providers } = finding;
      const place = checked.document.generated && pointer !== '' && `at ${hideSecrets(pointer)}`;
      const facts = [
        tool !== undefined && `tool ${hideSecrets(tool)}`,
        place,
        checked.report.kind !== 'unknown' && providers.join(', '),
      ].filter(Boolean);
      const text = facts.length > 0 ? `${message} (${facts.join('; ')})` : message;
      output.line(
        `${printable(checked.address(finding))}: ${output.paint(severity, `${severity}[${rule}]`)}: ${printable(text)}`,
      );
    }
    const answer = answerOf(checked);
    if (!answer) return;
    const text = answer.trouble ?? `the provider answered: ${quoteOf(answer)} (${meaningOf(answer)})`;
    output.line(printable(`${checked.address({ pointer: '' })}: ${text}`));
  },
  end: (summary) => printSummary(output, summary),
});
