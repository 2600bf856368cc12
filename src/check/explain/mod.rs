//! From a provider's error message to the rule behind it, and the place.
//!
//! A message has two kinds of clue. Its wording may be one that a table knows, which gives the rule. And it may name a
//! tool, a field, an id or a path, which picks among the request's findings.

mod clues;
mod message;

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use self::clues::{Clues, Fit};
use self::message::Message;
use super::stated::Stated;
use super::target;
use crate::tables::{Row, Wording};
use crate::{Error, Evidence, Finding, Options, Provider, Report, Severity, check};

/// What a known wording counts for, beside the points of a [`Fit`].
const KNOWN_WORDING: i32 = 6;

/// A rule that could be behind an error message.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS), ts(optional_fields))]
pub struct Explanation {
    /// The rule's name.
    #[cfg_attr(feature = "generate", ts(type = "RuleName"))]
    pub rule: &'static str,
    /// Whether the message is a known wording of this rule. If not, the rule was found in the request.
    pub known_wording: bool,
    /// The providers that word their refusal this way.
    pub providers: Vec<Provider>,
    /// The program that words it this way, if it is not the providers themselves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<String>,
    /// The sources that have this wording.
    pub evidence: Vec<Evidence>,
    /// Where the request has this fault. Places that the message names come first.
    pub findings: Vec<Finding>,
}

/// Names the rules behind a provider's error `message`, the likeliest first. Given the `request` too, finds the places.
///
/// The message may be nested in a gateway's answer, escaped, wrapped over lines, or part of a stack trace.
///
/// ```
/// let found = toolvet::explain("400: array schema missing items", None, &Default::default())?;
/// assert_eq!(found[0].rule, "missing-items");
/// # Ok::<(), toolvet::Error>(())
/// ```
///
/// # Errors
///
/// Only for wrong options.
pub fn explain(message: &str, request: Option<&str>, options: &Options) -> Result<Vec<Explanation>, Error> {
    target::validate(options)?;
    let message = Message::read(message);
    let mut candidates = by_wording(&message, options)?;
    if let Some(request) = request {
        let clues = Clues::find(&message, request);
        let report = check(request, options)?;
        for candidate in &mut candidates {
            let findings = findings_for(&candidate.explanation, request, &report, options)?;
            candidate.set_findings(findings, &clues);
        }
        let others = by_place(report, &candidates, &clues);
        candidates.extend(others);
    }
    candidates.sort_by_cached_key(|candidate| Reverse(candidate.likelihood()));
    Ok(candidates.into_iter().map(|candidate| candidate.explanation).collect())
}

struct Candidate {
    explanation: Explanation,
    /// Whether the wording is that of a provider that the caller named.
    is_of_named_provider: bool,
    longest_wording: usize,
    /// That of its first finding.
    fit: Fit,
}

/// What candidates are ordered by, the weightiest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likelihood {
    is_in_request: bool,
    points: i32,
    is_of_named_provider: bool,
    longest_wording: usize,
    fit: Fit,
}

impl Candidate {
    fn new(rule: &'static str) -> Self {
        let explanation = Explanation {
            rule,
            known_wording: false,
            providers: Vec::new(),
            client: None,
            evidence: Vec::new(),
            findings: Vec::new(),
        };
        Self { explanation, is_of_named_provider: false, longest_wording: 0, fit: Fit::default() }
    }

    fn add_wording(&mut self, provider: Provider, row: &Row, wording: &Wording, length: usize) {
        self.longest_wording = self.longest_wording.max(length);
        let Explanation { known_wording, providers, client, evidence, .. } = &mut self.explanation;
        if !*known_wording {
            *client = wording.client.clone().or_else(|| row.client.clone());
        }
        *known_wording = true;
        if !providers.contains(&provider) {
            providers.push(provider);
        }
        if let Some(new) = wording.evidence.as_deref()
            && evidence.iter().all(|other| other.source != new.source)
        {
            evidence.push(new.clone());
        }
    }

    fn set_findings(&mut self, mut findings: Vec<Finding>, clues: &Clues) {
        findings.sort_by_cached_key(|finding| (Reverse(clues.fit(finding)), finding.severity));
        self.fit = findings.first().map(|finding| clues.fit(finding)).unwrap_or_default();
        self.explanation.findings = findings;
    }

    fn may_be_refused_without_a_clue(&self) -> bool {
        let has_error = self.explanation.findings.iter().any(|finding| finding.severity == Severity::Error);
        (has_error || self.fit.shares_words()) && !self.fit.names_another_place()
    }

    fn likelihood(&self) -> Likelihood {
        Likelihood {
            is_in_request: !self.explanation.findings.is_empty(),
            points: self.fit.points + if self.explanation.known_wording { KNOWN_WORDING } else { 0 },
            is_of_named_provider: self.is_of_named_provider,
            longest_wording: self.longest_wording,
            fit: self.fit,
        }
    }
}

fn candidate_for<'c>(candidates: &'c mut Vec<Candidate>, rule: &'static str) -> &'c mut Candidate {
    let index = candidates.iter().position(|other| other.explanation.rule == rule).unwrap_or(candidates.len());
    if index == candidates.len() {
        candidates.push(Candidate::new(rule));
    }
    &mut candidates[index]
}

/// The rules with a wording that the message quotes. Gateways pass on the words of others, so every table is searched.
fn by_wording(message: &Message, options: &Options) -> Result<Vec<Candidate>, Error> {
    let tables = options.tables.cited()?;
    let named = Stated::by(options).providers;
    let mut providers = named.to_vec();
    providers.extend(tables.providers().into_iter().filter(|provider| !named.contains(provider)));

    // Many providers share a row, and the message is searched only once for each wording.
    let mut lengths: HashMap<&str, Option<usize>> = HashMap::default();
    let mut candidates = Vec::new();
    for profile in providers.into_iter().filter_map(|provider| tables.profile(provider)) {
        let provider = profile.identity.provider;
        for (row, wording) in profile.rows.iter().flat_map(|row| row.says.iter().map(move |wording| (row, wording))) {
            let Some(length) = *lengths.entry(&wording.text).or_insert_with(|| message.quotes(&wording.text)) else {
                continue;
            };
            let candidate = candidate_for(&mut candidates, row.rule.name());
            candidate.is_of_named_provider |= named.contains(&provider);
            if named.contains(&provider) || !candidate.is_of_named_provider {
                candidate.add_wording(provider, row, wording, length);
            }
        }
    }
    Ok(candidates)
}

/// The wording shows who refused. If the `report` is for none of those, the request is checked for them as well.
fn findings_for(
    explanation: &Explanation,
    request: &str,
    report: &Report,
    options: &Options,
) -> Result<Vec<Finding>, Error> {
    let is_of_rule = |finding: &Finding| finding.rule == explanation.rule;
    let mut findings: Vec<Finding> = report.findings.iter().filter(|finding| is_of_rule(finding)).cloned().collect();
    let is_for_a_speaker = report.providers.iter().any(|provider| explanation.providers.contains(provider));
    // A gateway may have the maker's wording without the row that holds for this model.
    if is_for_a_speaker && (!findings.is_empty() || explanation.providers == report.providers) {
        return Ok(findings);
    }
    let provider = explanation.providers.clone();
    let for_speakers = Options { provider, api: None, url: None, model: report.model.clone(), ..options.clone() };
    let mut places: HashSet<String> = findings.iter().map(|finding| finding.pointer.clone()).collect();
    let theirs = check(request, &for_speakers)?.findings.into_iter().filter(is_of_rule);
    findings.extend(theirs.filter(|finding| places.insert(finding.pointer.clone())));
    Ok(findings)
}

/// The other rules that have a finding at a place that the message names, unless a `known` wording explains it better.
/// For a refusal that gives no such clue, as `400 INVALID_ARGUMENT` does not, they are the request's errors.
fn by_place(report: Report, known: &[Candidate], clues: &Clues) -> Vec<Candidate> {
    let is_other = |finding: &Finding| known.iter().all(|candidate| candidate.explanation.rule != finding.rule);
    let mut candidates = Vec::new();
    for finding in report.findings.into_iter().filter(|finding| finding.severity != Severity::Advice).filter(is_other) {
        candidate_for(&mut candidates, finding.rule).explanation.findings.push(finding);
    }
    for candidate in &mut candidates {
        let findings = std::mem::take(&mut candidate.explanation.findings);
        candidate.set_findings(findings, clues);
    }
    let best_known = known.iter().map(Candidate::likelihood).max();
    if candidates.iter().any(|candidate| candidate.fit.names_the_place()) {
        candidates.retain(|candidate| candidate.fit.names_the_place() && Some(candidate.likelihood()) > best_known);
    } else if known.is_empty() && clues.blames_the_request() {
        candidates.retain(Candidate::may_be_refused_without_a_clue);
    } else {
        candidates.clear();
    }
    candidates.sort_by_cached_key(|candidate| candidate.explanation.findings.first().map(|finding| finding.severity));
    candidates
}
