//! Text, view, request, rules, findings.

mod finding;
mod merge;

pub(crate) use finding::Labeller;

use crate::json::{Document, Json, Scratch};
use crate::providers::Classes;
use crate::request::{History, Request};
use crate::rules::{Context, Gauge, Problem};
use crate::schema::Keywords;
use crate::target::{self, ActiveRow, Reading, Target};
use crate::{Error, InputKind, Options, Report, Severity};

/// Says what the target would refuse in `input`, where, and why.
///
/// `input` is the JSON text of a request body, a tool, a tool list, a JSON Schema or a message list.
///
/// ```
/// use toolvet::{Provider, check};
///
/// let tool = r#"{ "name": "find book", "parameters": { "type": "object", "properties": {} } }"#;
/// let report = check(tool, &Provider::Openai.into())?;
/// assert!(!report.ok);
/// assert_eq!((report.findings[0].rule, &*report.findings[0].pointer), ("invalid-name", "/name"));
/// # Ok::<(), toolvet::Error>(())
/// ```
///
/// # Errors
///
/// Only for wrong options. A fault in the input, broken JSON included, is a finding.
pub fn check(input: &str, options: &Options) -> Result<Report, Error> {
    target::validate(options)?;
    let mut scratch = Scratch::default();
    Ok(match Document::parse(input, &mut scratch) {
        Ok(document) => Inspection::of(document.root(), options).into_report(),
        Err(reason) => unreadable(input, &reason, options),
    })
}

pub(crate) use crate::rules::all::unreadable;

/// An input and its faults.
pub(crate) struct Inspection<'a, 'o> {
    pub reading: Reading<'a, 'o>,
    /// One for each fault, in the order of the input.
    pub problems: Vec<Problem<'a>>,
}

impl<'a, 'o> Inspection<'a, 'o> {
    pub fn of(root: Json<'a>, options: &'o Options) -> Self {
        let reading = target::read(root, options, true);
        let mut problems = Vec::new();
        for target in &reading.targets {
            problems.append(&mut merge::gravest(run(&reading.request, target, false).0));
        }
        if reading.targets.len() > 1 {
            problems = merge::across_providers(problems);
        }
        Self { reading, problems }
    }

    pub fn into_report(self) -> Report {
        let Reading { request, model, targets } = self.reading;
        let ok = self.problems.iter().all(|problem| problem.severity != Severity::Error);
        let mut labeller = Labeller::new(&request);
        let findings = self.problems.into_iter().map(|problem| labeller.finding(problem)).collect();
        let providers = targets.iter().map(|target| target.provider).collect();
        Report { ok, findings, kind: request.kind, api: request.api, model, providers }
    }
}

/// Runs every row that is in force for one target.
pub(crate) fn run<'a>(request: &Request<'a>, target: &Target, measuring: bool) -> (Vec<Problem<'a>>, Vec<Gauge<'a>>) {
    let schema_classes: Vec<_> = request.schemas.iter().map(|usage| target.classes(request, usage)).collect();
    let present = schema_classes.iter().fold(Classes::empty(), |all, &classes| all | classes);
    let keywords: Keywords = request.schemas.iter().fold(Keywords::empty(), |all, usage| all | usage.schema.keywords);
    let no_history = History::default();
    let (mut problems, mut gauges) = (Vec::new(), measuring.then(Vec::new));
    target.each_row(
        &mut target.provider.sections(),
        request,
        &mut |ActiveRow { row, severity, classes, is_doubtful }| {
            let chosen = if target.options.rules.is_empty() { None } else { target.options.rules.get(row.rule.name()) };
            let own = Some(severity).filter(|&severity| severity != Severity::Advice || target.options.advice);
            let Some(severity) = chosen.map_or(own, |level| level.severity()) else { return };
            if classes != Classes::all() && classes.is_disjoint(present) {
                return;
            }
            let first = problems.len();
            let mut cx = Context {
                request,
                history: &request.history,
                native_history: if request.api == Some(target.api) { &request.history } else { &no_history },
                api: target.api,
                options: target.options,
                schema_classes: &schema_classes,
                classes,
                keywords,
                row,
                severity,
                provider: target.provider,
                problems: std::mem::take(&mut problems),
                gauges: gauges.take(),
            };
            row.rule.check(&mut cx);
            (problems, gauges) = (cx.problems, cx.gauges);
            for problem in problems[first..].iter_mut().filter(|_| is_doubtful) {
                problem.message.push_str(" (true of some models; toolvet does not know which this is)");
            }
        },
    );
    if request.kind == InputKind::Unknown {
        problems.retain(|problem| problem.rule() == "unrecognized-input");
    }
    (problems, gauges.unwrap_or_default())
}
