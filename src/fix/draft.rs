//! The input part of the way through its repairs, and the passes that take it further.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::Fixed;
use super::strict::StrictSchemas;
use crate::check::overrides::Scopes;
use crate::check::target::{self, Reading};
use crate::check::{Allowance, Inspection, Labeller, unreadable};
use crate::json::{Batch, Document, Edit, Json, PatchWriter, Scratch, Value};
use crate::model::Request;
use crate::rules::{Problem, Validator};
use crate::wire::Schemas;
use crate::{Change, Operation, Report, RuleId, Severity};

/// Repairs that touch each other wait for the next pass. Real inputs settle in a few.
const MOST_PASSES: usize = 32;
/// A rule that still makes repairs in this many of the last passes is being undone by another.
const LAST_PASSES: usize = 4;

/// The input with the repairs so far.
#[derive(Clone)]
pub(super) struct Draft<'i> {
    text: Cow<'i, str>,
    keeps_layout: bool,
    patch: Vec<Operation>,
    changes: Vec<Change>,
    loosenings: Vec<Loosening>,
    scopes: Scopes<'i>,
    allowance: Allowance,
}

/// A change that turned a schema's `strict` off.
#[derive(Clone, Copy)]
struct Loosening {
    /// The index in [`Draft::changes`].
    change: usize,
    /// The index among the request's schemas.
    schema: usize,
}

impl<'i> Draft<'i> {
    pub fn new(input: &'i str, scopes: Scopes<'i>) -> Self {
        let allowance = Allowance::for_input(input);
        Self {
            text: input.into(),
            keeps_layout: true,
            patch: Vec::new(),
            changes: Vec::new(),
            loosenings: Vec::new(),
            scopes,
            allowance,
        }
    }

    pub fn allows_unsafe(&self) -> bool {
        self.scopes.shared.allow_unsafe
    }

    pub fn finish(self, report: Report) -> Fixed {
        let Self { text, keeps_layout, patch, changes, .. } = self;
        Fixed { output: text.into_owned(), keeps_layout, patch, changes, report }
    }

    /// Turns off the flags that a `later` state of this draft has turned off, and makes none of its other changes.
    /// Returns whether there were any.
    pub fn take_loosenings_from(&mut self, later: &Self) -> bool {
        let loosenings = &later.loosenings[self.loosenings.len()..];
        if loosenings.is_empty() {
            return false;
        }
        let mut scratch = Scratch::default();
        let Ok(document) = Document::parse(&self.text, &mut scratch) else { return false };
        let request = target::read(document.root(), &self.scopes.shared, Schemas::Walked).request;
        let mut labeller = Labeller::new(&request);
        let mut edits = Vec::new();
        for &Loosening { change, schema } in loosenings {
            let Some(flag) = request.schemas.get(schema).and_then(|usage| usage.strict_flag) else { continue };
            edits.push(Edit::replace(flag, false));
            let tool = labeller.tool(flag);
            self.changes.push(Change { pointer: flag.pointer(), tool, ..later.changes[change].clone() });
        }
        let mut writer = PatchWriter::default();
        writer.write(&edits);
        self.patch.append(&mut writer.operations);
        let mut batch = Batch::new(document.root());
        batch.try_add(&edits);
        self.keeps_layout &= document.is_written_as(&self.text);
        self.text = batch.apply().into();
        true
    }
}

/// The rules that were still making repairs when the passes ran out.
pub(super) struct Unsettled {
    pub rules: Vec<&'static str>,
}

/// Which repairs a pass makes.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Everywhere,
    OutsideStrictSchemas,
}

/// How a pass ended.
enum Pass {
    Repaired,
    /// The only repairs left are out of its reach.
    Blocked,
    Finished(Report),
}

/// Runs passes over a draft.
pub(super) struct Fixer<'f> {
    pub validator: Option<&'f dyn Validator>,
    pub permits: fn(&Request, &Problem) -> bool,
    /// The names of the rules whose repairs are not made.
    pub skipped_rules: HashSet<&'static str>,
}

impl Fixer<'_> {
    /// Repairs until nothing changes, and says what is left.
    pub fn settle(&self, draft: &mut Draft) -> Result<Report, Unsettled> {
        let report = self.settle_within(Reach::Everywhere, draft)?;
        Ok(report.expect("no repair is out of the reach of a pass that goes everywhere"))
    }

    /// The same, but gives no report if repairs are left to make inside strict schemas.
    pub fn settle_outside_strict_schemas(&self, draft: &mut Draft) -> Result<Option<Report>, Unsettled> {
        self.settle_within(Reach::OutsideStrictSchemas, draft)
    }

    fn settle_within(&self, reach: Reach, draft: &mut Draft) -> Result<Option<Report>, Unsettled> {
        let mut scratch = Scratch::default();
        let mut first_late_change = 0;
        for pass in 0..MOST_PASSES {
            if pass == MOST_PASSES - LAST_PASSES {
                first_late_change = draft.changes.len();
            }
            match self.pass(reach, draft, &mut scratch) {
                Pass::Repaired => {}
                Pass::Blocked => return Ok(None),
                Pass::Finished(report) => return Ok(Some(report)),
            }
        }
        Err(Unsettled { rules: draft.changes[first_late_change..].iter().map(|change| change.rule).collect() })
    }

    /// Checks the draft, and makes every repair that does not touch an earlier one.
    fn pass(&self, reach: Reach, draft: &mut Draft, scratch: &mut Scratch) -> Pass {
        let allows_unsafe = draft.allows_unsafe();
        let document = match Document::parse(&draft.text, scratch) {
            Ok(document) => document,
            Err(reason) => return Pass::Finished(unreadable(&draft.text, &reason, &draft.scopes.shared)),
        };
        let inspection = Inspection::of_scopes(document.root(), &draft.scopes, self.validator);
        let Reading { request, targets, .. } = &inspection.reading;
        let strict = StrictSchemas::of(request);
        let mut labeller = Labeller::new(request);
        let mut batch = Batch::new(document.root());
        let mut writer = PatchWriter::default();
        let mut renames = Vec::new();
        let mut is_blocked = false;
        let mut repaired_severities: HashMap<_, Severity> = HashMap::default();
        // Stale thinking goes first: once the repair that causes it is made, no later pass could see it.
        let problems = inspection.problems.iter().filter(|problem| !self.skipped_rules.contains(problem.rule.name()));
        let (first, others): (Vec<_>, Vec<_>) = problems.partition(|problem| problem.rule == RuleId::StaleThinking);
        for problem in first.into_iter().chain(others) {
            let Some(repair) = problem.repair.as_ref().filter(|repair| repair.safe || allows_unsafe) else { continue };
            // Providers that grade one fault differently each report it. One repair serves them all.
            let fault = (problem.rule.name(), problem.at.at);
            let is_repaired = repaired_severities.get(&fault).is_some_and(|severity| *severity != problem.severity);
            if is_repaired || !(self.permits)(request, problem) {
                continue;
            }
            if reach == Reach::OutsideStrictSchemas && strict.are_changed_by(&repair.edits) {
                is_blocked = true;
                continue;
            }
            let mut allowance = draft.allowance;
            if !allowance.spend(labeller.size_of_places(problem)) || !batch.try_add(&repair.edits) {
                continue;
            }
            draft.allowance = allowance;
            repaired_severities.insert(fault, problem.severity);
            writer.write(&repair.edits);
            let tool = labeller.tool(problem.at);
            if tool.as_deref() == problem.at.str() {
                renames.extend(tool.clone().zip(new_text(problem.at, &repair.edits)));
            }
            let change = draft.changes.len();
            draft.loosenings.extend(strict.loosened_by(&repair.edits).map(|schema| Loosening { change, schema }));
            let message = repair.title.clone();
            draft.changes.push(Change {
                rule: problem.rule.name(),
                message,
                pointer: problem.at.pointer(),
                tool,
                safe: repair.safe,
            });
        }
        if writer.operations.is_empty() {
            return if is_blocked { Pass::Blocked } else { Pass::Finished(inspection.into_report()) };
        }

        // A repair may remove the last sign of which API the body is for.
        let api = request.api.filter(|&api| request.is_body() && targets.iter().all(|target| target.api == api));
        let repaired = batch.apply();
        drop(inspection);
        draft.keeps_layout &= document.is_written_as(&draft.text);
        draft.text = repaired.into();
        draft.patch.append(&mut writer.operations);
        if let Some(api) = api {
            draft.scopes.assume_api(api);
        }
        for (old, new) in renames {
            draft.scopes.follow_rename(&old, new);
        }
        Pass::Repaired
    }
}

/// The string that `edits` put in place of `old`.
fn new_text(old: Json, edits: &[Edit]) -> Option<String> {
    edits.iter().find_map(|edit| match edit {
        Edit::Replace(subject, Value::String(new)) if *subject == old => Some(new.to_string()),
        _ => None,
    })
}
