import { useEffect, useState } from 'preact/hooks';
import type { RuleName } from 'toolvet';
import type { Issue } from '../engine/issues.js';
import { dialog, notify } from '../state/layout.js';
import { fixOne } from '../state/repairs.js';
import { Icon, IconButton } from './icon.js';
import { Sentence } from './prose.js';

export const UNSAFE = 'An unsafe fix changes something that your own code may have to know about.';

export function FixButton({ issue }: { issue: Issue }) {
  if (!issue.fix) return null;
  return (
    <button type="button" class="fix" onClick={() => fixOne(issue)}>
      <Icon name="fix" label="Fix:" />
      <span>
        <Sentence text={issue.fix.title} />
      </span>
      {!issue.fix.safe && <small title={UNSAFE}>unsafe</small>}
    </button>
  );
}

export const RuleLink = ({ rule }: { rule: RuleName }) => (
  <button type="button" class="link mono" onClick={() => (dialog.value = { name: 'rules', rule })}>
    {rule}
  </button>
);

export function CopyButton({ label, text, isPrimary }: { label: string; text: () => string; isPrimary?: boolean }) {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), 1500) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      setCopied(true);
    } catch {
      notify('The browser would not copy it. Select the text, and copy it yourself.', { isProblem: true });
    }
  }
  const [icon, shown] = isCopied ? (['ok', 'Copied'] as const) : (['copy', label] as const);
  if (!isPrimary) return <IconButton icon={icon} label={shown} onClick={copy} />;
  return (
    <button type="button" class="primary" onClick={copy}>
      <Icon name={icon} /> {shown}
    </button>
  );
}
