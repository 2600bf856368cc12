import { gradeOf, inWords } from '../engine/tally.js';
import { withProvider } from '../settings.js';
import { type Checked, checked, chooseSettings, failure, isBlank, settings, understood } from '../state/document.js';
import { Icon, type IconName } from '../ui/icon.js';
import { count, figure, providerTitle } from '../words.js';

function headline(analysis: Checked | undefined): [IconName, string] {
  if (failure.value) return ['error', 'Not checked'];
  if (!analysis) return ['unknown', 'Loading the checker…'];
  if (isBlank.value) return ['unknown', 'Nothing to check yet'];
  if (analysis.kind === 'unknown') {
    const isBroken = analysis.issues.some(({ rule }) => rule === 'invalid-json');
    return ['error', isBroken ? 'The text cannot be read' : 'This cannot be checked'];
  }
  const verdicts = analysis.verdicts.filter(({ provider }) => analysis.options.provider.includes(provider));
  const refusing = verdicts.filter(({ error }) => error > 0).length;
  const only = verdicts.length === 1 && verdicts[0] && providerTitle(verdicts[0].provider);
  const everyone = only || `all ${verdicts.length} providers`;
  if (refusing === verdicts.length) return ['error', `${only || `All ${refusing} providers`} will refuse this`];
  if (refusing > 0) return ['error', `${refusing} of ${verdicts.length} providers will refuse this`];
  const hasWarnings = verdicts.some(({ warning }) => warning > 0);
  return hasWarnings ? ['warning', `Passes for ${everyone}, with warnings`] : ['ok', `Passes for ${everyone}`];
}

/** A verdict for each provider. Pressing one narrows the findings to it. */
export function Verdicts() {
  const [grade, title] = headline(checked.value);
  const isKnown = checked.value !== undefined && checked.value.kind !== 'unknown';
  const { verdicts = [], options, hostCount = 0 } = understood.value ?? checked.value ?? {};
  const unchecked = checked.value?.unchecked.length ?? 0;
  const focus = options?.provider ?? [];
  return (
    <section class="verdicts" aria-label="Verdicts">
      <h2 aria-live="polite">
        <Icon name={grade} /> {title}
        {unchecked > 0 && <small> {count(unchecked, 'part')} unchecked</small>}
      </h2>
      <ul>
        {verdicts.map((verdict) => {
          const { provider, error, warning } = verdict;
          const grade = isKnown ? gradeOf(verdict) : 'unknown';
          const isChosen = settings.value.provider === provider;
          const isInFocus = isKnown && focus.length === 1 && focus[0] === provider;
          const label = `${providerTitle(provider)}: ${isKnown ? inWords(verdict) : 'not checked'}`;
          return (
            <li key={provider}>
              <button
                type="button"
                class={`verdict verdict-${grade} ${isInFocus ? 'in-focus' : ''}`}
                aria-pressed={isChosen}
                aria-label={label}
                title={label}
                onClick={() => chooseSettings(withProvider(settings.value, isChosen ? undefined : provider))}
              >
                <Icon name={grade} /> <span>{providerTitle(provider)}</span>{' '}
                {isKnown && grade !== 'ok' && <b>{figure(error || warning)}</b>}
              </button>
            </li>
          );
        })}
      </ul>
      {hostCount > 0 && (
        <label class="check hosts">
          <input
            type="checkbox"
            checked={settings.value.withHosts === true}
            onChange={({ currentTarget }) => {
              chooseSettings({ ...settings.value, withHosts: currentTarget.checked || undefined });
            }}
          />{' '}
          Also check gateways, hosted and local servers ({hostCount})
        </label>
      )}
    </section>
  );
}
