//! Runs the rows of one target.

use enumset::EnumSet;

use super::target::{self, Target};
use super::{framework, merge, relay};
use crate::json::{Document, Scratch};
use crate::model::{History, Request, Unjudged};
use crate::rules::{
    ActiveRow, Caller, Classes, Context, EmbeddedFault, LimitUse, Occasion, Problem, Subject, Survey, Validator,
};
use crate::wire::Schemas;
use crate::{InputKind, Options, RuleId, Severity};

/// What one target's rows found.
pub(super) struct Outcome<'a> {
    pub problems: Vec<Problem<'a>>,
    pub unchecked: Vec<Unjudged<'a>>,
    pub unvalidated: Vec<Unjudged<'a>>,
    limits: Option<Vec<LimitUse<'a>>>,
}

/// Runs every row that is in force for one target.
pub(super) fn run<'a>(request: &Request<'a>, target: &Target, validator: Option<&dyn Validator>) -> Outcome<'a> {
    let mut outcome = run_rows(None, request, target, validator);
    if let Some(maker) = relay::maker_behind(target, request) {
        let relayed = run_rows(None, request, &maker, validator).problems;
        outcome.problems.extend(relayed.into_iter().filter_map(|problem| relay::soften(problem, target, &maker)));
    }
    outcome
}

/// Every limit that the rows test, with how much of it is used.
pub(super) fn limits_used<'a>(request: &Request<'a>, target: &Target) -> Vec<LimitUse<'a>> {
    run_rows(Some(Vec::new()), request, target, None).limits.unwrap_or_default()
}

/// `limits` are collected only if there is a list for them.
fn run_rows<'a>(
    limits: Option<Vec<LimitUse<'a>>>,
    request: &Request<'a>,
    target: &Target,
    validator: Option<&dyn Validator>,
) -> Outcome<'a> {
    let Target { provider, api, .. } = *target;
    let schema_classes: Vec<_> = request.schemas.iter().map(|usage| target.classes(request, usage)).collect();
    let present = schema_classes.iter().fold(Classes::empty(), |all, &classes| all | classes);
    let format = request.api.filter(|api| api.is_framework());
    let wants_advice = target.options.advice || !target.options.rules.is_empty();
    let survey = Survey::of(request, Occasion { api, classes: present, wants_advice, measures: limits.is_some() });
    let no_history = History::default();
    let mut cx = Context {
        request,
        history: &request.history,
        native_history: if request.api == Some(api) || format.is_some() { &request.history } else { &no_history },
        api,
        package: format.map(|_| framework::package(target)),
        caller: caller(target),
        weights: &target.plan.weights,
        check_schema: &|text| check_embedded(text, target, validator),
        validator,
        schema_classes: &schema_classes,
        keywords: survey.keywords(),
        provider,
        row: ActiveRow::NONE,
        problems: Vec::new(),
        unchecked: Vec::new(),
        unvalidated: Vec::new(),
        limits,
    };
    let applies = |row: &ActiveRow| format.is_none_or(|format| framework::gravest(row.rule, format, target).is_some());
    target.plan.each_triggered(target.profile, request, &survey, |holding| {
        if let Some((rule, row)) = target.activate(holding).filter(|(_, row)| applies(row)) {
            cx.row = row;
            rule.check(&mut cx);
        }
    });
    if cfg!(debug_assertions) {
        assert_triggers_missed_nothing(&mut cx, target, present, &applies);
    }
    if request.kind == InputKind::Unknown {
        cx.problems.retain(|problem| problem.rule == RuleId::UnrecognizedInput);
    }
    // A repair writes the target's shape, which would leave a body that was written for another API fit for neither.
    if request.written_for.is_some() {
        for repair in cx.problems.iter_mut().filter_map(|problem| problem.repair.as_mut()) {
            repair.safe = false;
        }
    }
    if let Some(format) = format {
        framework::soften(&mut cx.problems, request, format, target);
    }
    Outcome { problems: cx.problems, unchecked: cx.unchecked, unvalidated: cx.unvalidated, limits: cx.limits }
}

/// Runs the rows again whatever their triggers say, and panics unless they find as much as before.
fn assert_triggers_missed_nothing<'r>(
    cx: &mut Context<'r, '_>,
    target: &'r Target,
    schemas: Classes,
    applies: &dyn Fn(&ActiveRow) -> bool,
) {
    let request = cx.request;
    let mut subjects = EnumSet::only(Subject::Anything);
    subjects.extend((!schemas.is_empty() || request.output.is_some()).then_some(Subject::Schemas));
    subjects.extend(request.history.list.map(|_| Subject::History));
    let found = |cx: &Context| {
        let rules: Vec<RuleId> = cx.problems.iter().map(|problem| problem.rule).collect();
        (rules, cx.unchecked.len(), cx.unvalidated.len(), cx.limits.as_ref().map(Vec::len))
    };
    let triggered = found(cx);
    cx.problems.clear();
    cx.unchecked.clear();
    cx.unvalidated.clear();
    cx.limits.iter_mut().for_each(Vec::clear);
    for (rule, row) in target.rows(request, subjects) {
        if applies(&row) && (row.classes == Classes::all() || !row.classes.is_disjoint(schemas)) {
            cx.row = row;
            rule.check(cx);
        }
    }
    assert_eq!(triggered, found(cx), "a rule's trigger asks for more than the rule needs");
}

fn caller<'o>(target: &Target<'o>) -> Caller<'o> {
    let Target { options, named_providers, names_api, .. } = *target;
    Caller {
        named_providers,
        names_api,
        allows_unsafe: options.allow_unsafe,
        server: options.server.as_deref(),
        conversation: options.conversation.as_ref().map(|messages| messages.get()),
    }
}

/// Only a bare schema is checked, and that holds no further text to check.
fn check_embedded(text: &str, target: &Target, validator: Option<&dyn Validator>) -> Option<EmbeddedFault> {
    let mut scratch = Scratch::default();
    let document = match Document::parse(text, &mut scratch) {
        Ok(document) => document,
        Err(reason) => return Some(EmbeddedFault { pointer: String::new(), message: reason.to_string(), help: None }),
    };
    let options = Options { strict: Some(true), api: None, url: None, ..target.options.clone() };
    let request = target::read(document.root(), &options, Schemas::Walked).request;
    if request.kind != InputKind::Schema {
        return None;
    }
    let mut problems =
        merge::gravest(run(&request, &Target { options: &options, ..target.clone() }, validator).problems);
    problems.retain(|problem| problem.severity == Severity::Error && problem.rule != RuleId::NonObjectRoot);
    let Problem { at, message, help, .. } = problems.into_iter().next()?;
    Some(EmbeddedFault { pointer: at.pointer(), message, help })
}
