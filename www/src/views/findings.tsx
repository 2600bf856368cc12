import { reveal } from '../editor/source.js';
import type { Issue } from '../engine/issues.js';
import { isInForm, showIssue } from '../form/jump.js';
import { checked, failure, isBlank } from '../state/document.js';
import { dialog } from '../state/layout.js';
import { fixAll } from '../state/repairs.js';
import { FixButton, RuleLink, UNSAFE } from '../ui/buttons.js';
import { Empty } from '../ui/empty.js';
import { Icon } from '../ui/icon.js';
import { Affected, PlaceName, SEVERITY_TITLES } from '../ui/issue-text.js';
import { usePaged } from '../ui/paged.js';
import { Sentence } from '../ui/prose.js';
import { count } from '../words.js';
import { Assumptions } from './assumptions.js';
import { Meters } from './meters.js';
import { RecordedAnswer } from './recorded-answer.js';
import { Unchecked } from './unchecked.js';

export function Findings() {
  const { issues = [], unlisted = 0, meters = [] } = checked.value ?? {};
  const [shown, more] = usePaged(issues, 30);
  if (failure.value) {
    return (
      <Empty icon="error" title="The check failed">
        <p>{failure.value}</p>
      </Empty>
    );
  }
  if (!checked.value) return null;
  if (isBlank.value) {
    return (
      <Empty title="Paste something to check">
        <p>
          A tool, a tool list, a JSON Schema, a request or a message list, in any provider's shape. It may be JSON,
          YAML, JavaScript, Python, a curl command, a log or a HAR file.
        </p>
        <button type="button" onClick={() => (dialog.value = { name: 'examples' })}>
          Open an example
        </button>
      </Empty>
    );
  }
  return (
    <>
      <RecordedAnswer />
      <Assumptions analysis={checked.value} />
      <Meters meters={meters} />
      {issues.length === 0 ? (
        <Empty icon="ok" title="No findings">
          <p>Nothing here breaks a rule that toolvet knows.</p>
        </Empty>
      ) : (
        <>
          <Summary issues={issues} unlisted={unlisted} />
          <ul class="issues">
            {shown.map((issue, i) => (
              <Row key={i} issue={issue} />
            ))}
          </ul>
          {more}
          {shown.some(({ fix }) => fix && !fix.safe) && <p class="stack muted">{UNSAFE}</p>}
        </>
      )}
      <Unchecked />
    </>
  );
}

function Summary({ issues, unlisted }: { issues: Issue[]; unlisted: number }) {
  const { error = [], warning = [], advice = [] } = Object.groupBy(issues, ({ severity }) => severity);
  const parts = [
    error.length > 0 && count(error.length, 'error'),
    warning.length > 0 && count(warning.length, 'warning'),
    advice.length > 0 && count(advice.length, 'tip'),
    unlisted > 0 && `${count(unlisted, 'more', 'more')} not listed`,
  ];
  const hasSafe = issues.some(({ fix }) => fix?.safe);
  const hasUnsafe = issues.some(({ fix }) => fix && !fix.safe);
  return (
    <div class="view-bar">
      <p>{parts.filter(Boolean).join(' · ')}</p>
      <div class="button-row">
        {hasUnsafe && (
          <button type="button" title={UNSAFE} onClick={() => fixAll({ unsafe: true })}>
            Fix all, unsafe too
          </button>
        )}
        {hasSafe && (
          <button
            type="button"
            class="primary"
            title="Makes only the safe fixes."
            onClick={() => fixAll({ unsafe: false })}
          >
            <Icon name="fix" /> Fix all
          </button>
        )}
      </div>
    </div>
  );
}

function Row({ issue }: { issue: Issue }) {
  const { severity, message, help, pointer, line, rule, tool, related } = issue;
  return (
    <li class="issue">
      <Icon name={severity} label={SEVERITY_TITLES[severity]} />
      <div>
        <button type="button" class="issue-jump" onClick={() => showIssue(issue)}>
          <span class="issue-message">
            <Sentence text={message} />
          </span>{' '}
          <span class="issue-line">line {line}</span>
        </button>
        {help && (
          <p class="issue-help">
            <Sentence text={help} />
          </p>
        )}
        <Affected issue={issue} />
        <div class="issue-actions">
          <FixButton issue={issue} />
          {!issue.fix && isInForm(issue) && (
            <button type="button" class="fix" onClick={() => showIssue(issue, 'form')}>
              Edit in the form
            </button>
          )}
          {related?.slice(0, 3).map(({ pointer, label }) => (
            <button key={pointer} type="button" class="link" onClick={() => reveal(pointer)}>
              <span>
                <Sentence text={label} />
              </span>
            </button>
          ))}
          <span class="issue-source">
            <PlaceName tool={checked.value?.kind === 'tool' ? undefined : tool} pointer={pointer} />
            <RuleLink rule={rule} />
          </span>
        </div>
      </div>
    </li>
  );
}
