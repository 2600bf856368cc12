import type { Finding, Provider, Severity } from 'toolvet';
import type { Issue } from '../engine/issues.js';
import { checked } from '../state/document.js';
import { placeName } from '../state/tools.js';
import { providerList } from '../words.js';
import { Sentence } from './prose.js';

export const SEVERITY_TITLES: Record<Severity, string> = { error: 'Error', warning: 'Warning', advice: 'Advice' };

export function IssueText({ issue }: { issue: Pick<Finding, 'message' | 'help'> }) {
  return (
    <>
      <p class="issue-message">
        <Sentence text={issue.message} />
      </p>
      {issue.help && (
        <p class="issue-help">
          <Sentence text={issue.help} />
        </p>
      )}
    </>
  );
}

/** The tool and the parameter that a row is about, before the row's rule. */
export function PlaceName(place: { tool?: string; pointer: string }) {
  const name = placeName(place);
  return name ? <span class="mono">{name} · </span> : null;
}

/** Where MCP is among the providers, the client is one of MCP's. */
function withClient(providers: Provider[], client?: string): string {
  if (!client) return providerList(providers);
  const mcpLast = providers.toSorted((a, b) => Number(a === 'mcp') - Number(b === 'mcp'));
  return `${providerList(mcpLast)} (${client})`;
}

/** The providers that an issue is for, unless that is all of those being checked. */
export function Affected({ issue }: { issue: Issue }) {
  if (issue.providers.length === 0) return null;
  if (!issue.client && issue.providers.length === checked.peek()?.options.provider.length) return null;
  return (
    <p class="issue-affected">
      {[issue, ...issue.milder].map(({ severity, providers, client }) => (
        <span key={severity}>
          <b class={severity}>{SEVERITY_TITLES[severity]}</b> {withClient(providers, client)}{' '}
        </span>
      ))}
    </p>
  );
}
