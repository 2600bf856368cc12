import type { Finding, Severity } from 'toolvet';
import { Lines, type Span } from 'toolvet/source';
import type { Passage } from './passage.js';

/** No more are handed to the page. */
const MOST_ISSUES = 2000;

const RANK: Record<Severity, number> = { error: 0, warning: 1, advice: 2 };

/** A fault and its place in the text. Its severity is the gravest that any provider gives it. */
export interface Issue extends Finding {
  span: Span;
  line: number;
  /** The providers for which the same fault is less grave. */
  milder: Pick<Finding, 'severity' | 'providers' | 'client'>[];
}

interface Issues {
  issues: Issue[];
  /** How many more there are. */
  unlisted: number;
}

/** One issue for each fault, the gravest first. */
export const issuesOf = (passage: Passage, findings: Finding[]): Issues =>
  placed(
    passage,
    findings.toSorted((a, b) => RANK[a.severity] - RANK[b.severity]),
  );

/** One issue for each fault, in the order of the findings. */
export function placed(passage: Passage, findings: Finding[]): Issues {
  const faults = new Map<string, Omit<Issue, 'span' | 'line'>>();
  for (const finding of findings) {
    const { rule, pointer, position, message, severity, providers, client } = finding;
    const key = JSON.stringify([rule, pointer, position?.offset, message]);
    const graver = faults.get(key);
    if (graver) graver.milder.push({ severity, providers, client });
    else faults.set(key, { ...finding, milder: [] });
  }
  if (faults.size === 0) return { issues: [], unlisted: 0 };
  const lines = new Lines(passage.text);
  const issues = [...faults.values()].slice(0, MOST_ISSUES).map((fault) => {
    const span = passage.spanOf(fault);
    return { ...fault, span, line: lines.position(span.start).line };
  });
  return { issues, unlisted: faults.size - issues.length };
}
