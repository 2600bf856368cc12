//! An input and its faults, for all of its targets.

use super::overrides::{Scope, Scopes};
use super::target::{self, Reading};
use super::{Allowance, Labeller, merge, run};
use crate::json::{Json, Repeats};
use crate::model::Unjudged;
use crate::rules::{Problem, Validator, protect_references};
use crate::wire::Schemas;
use crate::{Finding, Options, Report, Severity, Unchecked};

/// Up to this many pointers are found sooner one by one than through an index of the whole input.
const FEW_POINTERS: usize = 8;

/// An input and its faults.
pub(crate) struct Inspection<'a, 'o> {
    pub reading: Reading<'a, 'o>,
    /// One for each fault, in the order of the input.
    pub problems: Vec<Problem<'a>>,
    gaps: Vec<Gap<'a>>,
}

/// A part of the input that got no verdict.
struct Gap<'a> {
    part: Unjudged<'a>,
    needs_validator: bool,
}

impl<'a, 'o> Inspection<'a, 'o> {
    /// Inspects the whole input under the same options, and without a validator.
    #[cfg(feature = "calls")]
    pub fn of(root: Json<'a>, options: &'o Options) -> Self {
        Self::of_one_scope(root, options, None)
    }

    /// The same for a body that toolvet has written for the API that `options` name.
    #[cfg(feature = "calls")]
    pub fn of_own(body: Json<'a>, options: &'o Options) -> Self {
        Self::of_reading(target::read_own(body, options), options, None)
    }

    /// Finds every error, and spends no time on the rows that could only warn.
    pub fn of_errors(root: Json<'a>, options: &'o Options, validator: Option<&dyn Validator>) -> Self {
        let mut reading = target::read(root, options, Schemas::Walked);
        reading.targets.iter_mut().for_each(|target| target.seeks_only_errors = true);
        Self::of_reading(reading, options, validator)
    }

    fn of_one_scope(root: Json<'a>, options: &'o Options, validator: Option<&dyn Validator>) -> Self {
        Self::of_reading(target::read(root, options, Schemas::Walked), options, validator)
    }

    fn of_reading(mut reading: Reading<'a, 'o>, options: &Options, validator: Option<&dyn Validator>) -> Self {
        reading.follow_shape();
        if options.strict == Some(true) && !reading.request.is_body() {
            // The option outranks a tool's own flag, so turning that off would mend nothing.
            reading.request.schemas.iter_mut().for_each(|usage| usage.strict_flag = None);
        }
        let mut problems = Vec::new();
        let not_understood = |part| Gap { part, needs_validator: false };
        let mut gaps: Vec<Gap> = reading.request.unchecked.iter().cloned().map(not_understood).collect();
        for target in &reading.targets {
            let outcome = run(&reading.request, target, validator);
            let mut found = merge::gravest(outcome.problems);
            protect_references(&reading.request, &mut found);
            problems.extend(found);
            gaps.extend(outcome.unchecked.into_iter().map(not_understood));
            gaps.extend(outcome.unvalidated.into_iter().map(|part| Gap { part, needs_validator: true }));
        }
        if let Some(repeats) = Repeats::of(reading.request.root.document()) {
            for problem in &mut problems {
                problem.repair.take_if(|repair| repair.edits.iter().any(|edit| repeats.stand_in_the_way_of(edit)));
            }
        }
        if reading.targets.len() > 1 {
            problems = merge::across_providers(problems, &options.tables);
        }
        Self { reading, problems, gaps }
    }

    /// Inspects each tool under its own options. Rules compare tools, so each set of options sees the whole input.
    pub fn of_scopes(root: Json<'a>, scopes: &'o Scopes, validator: Option<&dyn Validator>) -> Self {
        let mut whole = Self::of_one_scope(root, &scopes.shared, validator);
        if scopes.is_uniform() {
            return whole;
        }
        whole.narrow(scopes, Scope::Shared);
        for (index, options) in scopes.overridden.iter().enumerate() {
            let mut part = Self::of_one_scope(root, options, validator);
            part.narrow(scopes, Scope::Overridden(index));
            whole.problems.extend(part.problems);
            whole.gaps.extend(part.gaps);
            whole.reading.targets.extend(part.reading.targets);
        }
        merge::sort_by_place(&mut whole.problems);
        whole
    }

    /// Keeps what lies in `scope`, without the repairs that reach into an ignored tool.
    fn narrow(&mut self, scopes: &Scopes, scope: Scope) {
        let mut labeller = Labeller::new(&self.reading.request);
        let mut scope_at = |at: Json<'a>| scopes.of(labeller.tool_name(at));
        // One entry may stand for the calls to every tool, and so lie outside all of them.
        self.gaps.retain(|gap| [scope, Scope::Shared].contains(&scope_at(gap.part.at)));
        self.problems.retain(|problem| scope_at(problem.at) == scope);
        for problem in &mut self.problems {
            problem.repair.take_if(|repair| repair.edits.iter().any(|edit| scope_at(edit.subject()) == Scope::Ignored));
        }
    }

    pub fn into_report(self) -> Report {
        let Reading { request, model, targets } = self.reading;
        let ok = self.problems.iter().all(|problem| problem.severity != Severity::Error);
        let mut allowance = Allowance::for_input(request.root.document().text);
        let total = self.problems.len();
        let findings = list_findings(self.problems, &mut Labeller::new(&request), &mut allowance);
        let mut unchecked = list_unchecked(self.gaps, &mut allowance);
        if findings.len() < total {
            unchecked.insert(0, not_listed(total - findings.len(), "findings"));
        }
        let providers = target::in_order(targets.iter().map(|target| target.provider).collect());
        let api = request.api.filter(|api| !api.is_framework());
        Report { ok, findings, unchecked, kind: request.kind, api, model, providers }
    }
}

/// The findings that fit the allowance. The first error is listed in any case, so that they show why `ok` is false.
fn list_findings<'a>(
    problems: Vec<Problem<'a>>,
    labeller: &mut Labeller<'_, 'a>,
    allowance: &mut Allowance,
) -> Vec<Finding> {
    let first_error = problems.iter().position(|problem| problem.severity == Severity::Error);
    let mut findings = Vec::with_capacity(problems.len());
    for (index, mut problem) in problems.into_iter().enumerate() {
        if allowance.spend(labeller.size_of_places(&problem)) {
            findings.push(labeller.finding(problem));
        } else if first_error == Some(index) {
            problem.repair = None;
            findings.push(labeller.finding(problem));
        }
    }
    findings
}

fn list_unchecked(mut gaps: Vec<Gap>, allowance: &mut Allowance) -> Vec<Unchecked> {
    gaps.sort_by_key(|gap| (gap.part.at.at, gap.needs_validator));
    gaps.dedup_by_key(|gap| (gap.part.at, gap.needs_validator));
    let total = gaps.len();
    let mut listed = Vec::new();
    for Gap { part: Unjudged { at, reason }, needs_validator } in gaps {
        if total <= FEW_POINTERS {
            listed.push(Unchecked { pointer: at.pointer_from_root(), reason, needs_validator });
        } else if allowance.spend(at.pointer_size()) {
            listed.push(Unchecked { pointer: at.pointer(), reason, needs_validator });
        }
    }
    if listed.len() < total {
        listed.insert(0, not_listed(total - listed.len(), "unchecked parts"));
    }
    listed
}

fn not_listed(count: usize, what: &str) -> Unchecked {
    let reason = format!("{count} more {what} are not listed, as their pointers would make the report too large");
    Unchecked { pointer: String::new(), reason: reason.into(), needs_validator: false }
}
