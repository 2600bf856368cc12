import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type RuleInfo, rules } from 'toolvet';
import { dialog } from '../state/layout.js';
import { Dialog } from '../ui/dialog.js';
import { Empty } from '../ui/empty.js';
import { SEVERITY_TITLES } from '../ui/issue-text.js';
import { Prose } from '../ui/prose.js';
import { providerList } from '../words.js';
import { openExample } from './open-example.js';
import { Source } from './source.js';

const LONGEST_EXAMPLE = 1200;

/** So that `thought_signature` finds `thoughtSignature` and "thought signature". */
const folded = (text: string) => text.toLowerCase().replace(/[\s_-]/g, '');

/** The rule reference. */
export function RulesDialog() {
  const [query, setQuery] = useState('');
  const words = query.split(/\s+/).map(folded);
  const found = rules.filter((rule) => {
    // A rule is also known by its providers, its example and the wordings of its errors.
    const everything = folded(JSON.stringify(rule));
    return words.every((word) => everything.includes(word));
  });
  const wanted = dialog.value?.name === 'rules' ? dialog.value.rule : undefined;
  return (
    <Dialog isWide title="Rules">
      <div class="rules-search">
        <input
          type="search"
          aria-label="Search the rules"
          placeholder={`Search ${rules.length} rules`}
          autofocus={!wanted}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
      </div>
      {found.length === 0 && <Empty title="No rule matches" />}
      {[...Map.groupBy(found, ({ family }) => family)].map(([family, members]) => (
        <section key={family} class="rules">
          <h3>{family}</h3>
          {members.map((rule) => (
            <Rule key={rule.name} rule={rule} isWanted={rule.name === wanted} />
          ))}
        </section>
      ))}
    </Dialog>
  );
}

function Rule({ rule, isWanted }: { rule: RuleInfo; isWanted: boolean }) {
  const [isOpen, setOpen] = useState(isWanted);
  const summary = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // The dialog opens after this.
    if (isWanted) requestAnimationFrame(() => summary.current?.scrollIntoView());
  }, []);
  const { input: text, options: settings } = rule.example;
  return (
    <details class="rule" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary ref={summary} autofocus={isWanted}>
        <b class="mono">{rule.name}</b>
        <span>
          <Prose text={rule.summary} />
        </span>
      </summary>
      {isOpen && (
        <div class="stack">
          {rule.details && (
            <p>
              <Prose text={rule.details} />
            </p>
          )}
          <div class="output">
            <header>
              <h4>Example</h4>
              <button type="button" class="primary" onClick={() => openExample({ text, settings })}>
                Open in the editor
              </button>
            </header>
            <pre>{text.length > LONGEST_EXAMPLE ? `${text.slice(0, LONGEST_EXAMPLE)}…` : text}</pre>
          </div>
          <ul class="rule-rows" aria-label="Where it is in force">
            {rule.rows.map(({ severity, providers, when, settings, evidence }, i) => (
              <li key={i}>
                <b class={severity}>{SEVERITY_TITLES[severity]}</b>
                <span>
                  {providerList(providers)}{' '}
                  <span class="muted">
                    <Prose text={[when, settings].filter(Boolean).join('; ')} />
                  </span>
                </span>
                <Source evidence={evidence} />
              </li>
            ))}
          </ul>
        </div>
      )}
    </details>
  );
}
