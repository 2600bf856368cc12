//! Applies the findings' repairs until none is left.

use serde::Serialize;

use crate::check::{Inspection, Labeller, unreadable};
use crate::json::{Batch, Document, PatchWriter, Scratch};
use crate::{Change, Error, Operation, Options, Report, target};

/// Repairs that touch each other wait for the next pass. Real inputs settle in a few.
const MOST_PASSES: usize = 64;

/// The result of [`fix`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Fixed {
    /// The repaired input as compact JSON, or the input itself if nothing changed.
    #[serde(skip)]
    pub output: String,
    /// All the repairs as one JSON Patch against the input, for a caller that keeps its own layout.
    pub patch: Vec<Operation>,
    /// Each repair, in words.
    pub changes: Vec<Change>,
    /// What is still wrong with the output.
    pub report: Report,
}

/// Makes every safe repair, and with [`Options::allow_unsafe`] the others too.
///
/// ```
/// use toolvet::{Provider, fix};
///
/// let messages = r#"[{ "role": "tool", "tool_call_id": "call_1", "content": "14:05" }]"#;
/// let fixed = fix(messages, &Provider::Openai.into())?;
/// assert!(fixed.report.ok && fixed.output.contains("14:05"));
/// # Ok::<(), toolvet::Error>(())
/// ```
///
/// # Errors
///
/// Only for wrong options.
pub fn fix(input: &str, options: &Options) -> Result<Fixed, Error> {
    target::validate(options)?;
    Ok(repair(input, options, |_| true))
}

/// Makes the repairs of the rules that `is_wanted`.
pub(crate) fn repair(input: &str, options: &Options, is_wanted: fn(&str) -> bool) -> Fixed {
    let mut options = options.clone();
    let (mut output, mut patch, mut changes) = (None::<String>, Vec::new(), Vec::new());
    let mut scratch = Scratch::default();
    let mut passes = 0;
    let report = loop {
        let text = output.as_deref().unwrap_or(input);
        let document = match Document::parse(text, &mut scratch) {
            Ok(document) => document,
            Err(reason) => break unreadable(text, &reason, &options),
        };
        let inspection = Inspection::of(document.root(), &options);
        let (mut batch, mut writer) = (Batch::new(document.root()), PatchWriter::default());
        let mut labeller = Labeller::new(&inspection.reading.request);
        for problem in inspection.problems.iter().filter(|problem| passes < MOST_PASSES && is_wanted(problem.rule())) {
            let Some(repair) = problem.repair.as_ref().filter(|repair| repair.safe || options.allow_unsafe) else {
                continue;
            };
            if batch.try_add(&repair.edits) {
                writer.write(&repair.edits);
                let (pointer, tool) = (problem.at.pointer(), labeller.tool(problem.at));
                changes.push(Change {
                    rule: problem.rule(),
                    message: repair.title.clone(),
                    pointer,
                    tool,
                    safe: repair.safe,
                });
            }
        }
        if writer.operations.is_empty() {
            break inspection.into_report();
        }
        patch.append(&mut writer.operations);
        // A repair may remove the last sign of which API the body is for.
        let request = &inspection.reading.request;
        let api =
            request.api.filter(|&api| request.is_body() && inspection.reading.targets.iter().all(|to| to.api == api));
        let repaired = batch.apply();
        options.api = options.api.or(api);
        output = Some(repaired);
        passes += 1;
    };
    Fixed { output: output.unwrap_or_else(|| input.to_owned()), patch, changes, report }
}
