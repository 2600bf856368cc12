// The strip above the text: what form it has, and which of its requests is checked.
import type { Syntax } from 'toolvet/reader';
import { checked, requestIndex } from '../state/document.js';
import { goToFailing, goToRequest } from '../state/log.js';
import { convertToJson } from '../state/repairs.js';
import { IconButton } from '../ui/icon.js';
import { count, figure } from '../words.js';

const SYNTAX_TITLES: Record<Syntax, string> = {
  json: 'a request inside JSON',
  'json-lines': 'a log',
  'curly-quotes': 'JSON with curly quotes',
  yaml: 'YAML',
  javascript: 'JavaScript',
  python: 'Python',
  curl: 'a curl command',
  markdown: 'Markdown',
  'log-line': 'a value among words',
};

export function OriginBar() {
  if (!checked.value || checked.value.origin.isPlainJson) return null;
  const { syntax, index, count: total, passedOver } = checked.value.origin;
  const isKnown = checked.value.kind !== 'unknown';
  if (!isKnown && total === 1) return null;
  // The reader puts spaces in their place, so the length stays.
  const hasComments = syntax === 'json' && checked.value.json.length === checked.value.text.length;
  const step = (by: number) => goToRequest((Math.min(requestIndex.value, total - 1) + by + total) % total);
  return (
    <div class="origin">
      <p>
        Read as {hasComments ? 'JSON with comments or trailing commas' : SYNTAX_TITLES[syntax]}
        {passedOver > 0 && ` · ${count(passedOver, 'other part')} passed over`}
      </p>
      {total > 1 && (
        <div class="actions">
          <IconButton repeats icon="previous" label="Previous request" onClick={() => step(-1)} />
          <span aria-live="polite">
            Request {figure(index + 1)} of {figure(total)}
          </span>
          <IconButton repeats icon="next" label="Next request" onClick={() => step(1)} />
          <button type="button" onClick={goToFailing}>
            Next failing
          </button>
        </div>
      )}
      {isKnown && (
        <button type="button" onClick={convertToJson}>
          Convert to JSON
        </button>
      )}
    </div>
  );
}
