//! Brings a request under a number of tokens.

mod exchange;
mod grid;
mod plan;
mod shorten;

use serde::{Deserialize, Serialize};

use super::estimate::{Count, TokenEstimate, estimate_tokens, estimator, read};
use crate::check::target::Reading;
use crate::json::{Batch, Document, Json, PatchWriter, Scratch};
use crate::model::{History, ToolResult, tool_name};
use crate::rules::Subject;
use crate::{Error, Operation, Options, Report, RuleId};
use plan::{Cutting, Plan, Reasoning};

/// The share of the budget that is left free, when texts are estimated and when they are counted.
const MARGIN_OF_ESTIMATE: f64 = 0.1;
const MARGIN_OF_COUNT: f64 = 0.02;
/// A repair can add tokens, and then the cut has to be deeper.
const MOST_ATTEMPTS: usize = 8;

/// How long a request may be, and what has to stay in it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS), ts(optional_fields))]
pub struct Budget {
    /// The most input tokens that the request may have.
    pub max_tokens: usize,
    /// The share of `maxTokens` to leave free for the estimate's error. By default 0.1, or 0.02 with `count`.
    pub margin: Option<f64>,
    /// The tokens that will be sent beside the input, such as those of a framework's system text.
    pub reserved: Option<usize>,
    /// What stays whole, beside the system text, the tools, the task, the latest user turn and the latest exchange.
    #[serde(default)]
    #[cfg_attr(feature = "generate", ts(optional, as = "Option<Keep>"))]
    pub keep: Keep,
}

/// Parts of a conversation that are neither shortened nor removed.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Keep {
    /// Indexes in the list of turns.
    #[cfg_attr(feature = "generate", ts(optional, type = "readonly number[]"))]
    pub turns: Vec<usize>,
    /// The names of the tools whose results stay.
    #[cfg_attr(feature = "generate", ts(optional, type = "readonly string[]"))]
    pub tools: Vec<String>,
}

/// The result of [`trim`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Trimmed {
    /// The request as compact JSON, or the input itself if nothing changed.
    #[serde(skip)]
    pub request: String,
    /// Whether `request` differs from the input only where it was changed, as it does if the input is compact too.
    #[serde(skip)]
    pub keeps_layout: bool,
    /// All the changes as one JSON Patch against the input.
    pub patch: Vec<Operation>,
    /// What went, in the order of the input.
    pub changes: Vec<TrimChange>,
    /// The faults of the input that had to be repaired for the request to be valid.
    pub repairs: Vec<crate::Change>,
    /// The estimated tokens of the request, with those that are reserved.
    pub tokens: usize,
    /// What is wrong with the request. An error in it was in the input, and has no safe repair.
    pub report: Report,
}

/// Something that [`trim`] took out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct TrimChange {
    /// What was done.
    pub kind: TrimKind,
    /// The same, in words.
    pub message: String,
    /// A JSON Pointer into the input: to the result, the reasoning, or the first of the turns.
    pub pointer: String,
    /// The index of the first turn that it is about.
    pub start: usize,
    /// The index just past the last.
    pub end: usize,
    /// The estimated tokens that went.
    pub tokens: usize,
}

/// A way of making room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum TrimKind {
    /// A result was cut down to its start and a mark.
    Shortened,
    /// Whole turns were removed.
    Removed,
    /// Thinking was removed, since the model takes it back only in an unchanged conversation.
    Reasoning,
}

/// Brings a request or a message list under `budget`. It first shortens old results, and then removes old exchanges.
///
/// Give it the whole conversation each time. The cut then moves seldom, so that prompt caches hold.
///
/// ```
/// use toolvet::history::{Budget, trim};
///
/// let shelves = "Shelf 4 has the atlases. ".repeat(200);
/// let messages = serde_json::json!([
///     { "role": "user", "content": "Find an atlas." },
///     { "role": "assistant", "content": shelves },
///     { "role": "user", "content": "Reserve the first." },
/// ]);
/// let budget = Budget { max_tokens: 500, ..Budget::default() };
/// let trimmed = trim(&messages.to_string(), &toolvet::Provider::Openai.into(), &budget, None)?;
/// assert_eq!(trimmed.changes[0].message, "removed 1 turn");
/// # Ok::<(), toolvet::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::TooLong`] if what has to stay does not fit. Others for wrong options, and for an input that cannot be read.
pub fn trim(input: &str, options: &Options, budget: &Budget, count: Option<Count>) -> Result<Trimmed, Error> {
    let margin = budget.margin.unwrap_or(if count.is_some() { MARGIN_OF_COUNT } else { MARGIN_OF_ESTIMATE });
    if !(0.0..1.0).contains(&margin) {
        return Err(Error::Usage(format!("`margin` has to be at least 0 and less than 1, but is {margin}")));
    }
    let reserved = budget.reserved.unwrap_or(0);
    let limit = usable(budget.max_tokens, margin).saturating_sub(reserved);
    let too_long = |own: usize| {
        let tokens = own.saturating_add(reserved);
        Error::TooLong { tokens, needed: enough_for(tokens, margin), max_tokens: budget.max_tokens }
    };
    let with_reserved = |trimmed: Trimmed| Trimmed { tokens: trimmed.tokens.saturating_add(reserved), ..trimmed };

    let mut scratch = Scratch::default();
    let document = Document::parse(input, &mut scratch)?;
    let reading = read(document.root(), options)?;
    budget.keep.validate(&reading.request.history)?;
    let options = &with_api_of(&reading, options);
    let estimator = estimator(&reading, count);
    let estimate = TokenEstimate::of(&reading, &estimator);
    // Only a wrong `count` or wrong weights come to this, and the sums below could overflow.
    if estimate.total > usize::MAX / 2 {
        return Err(too_long(estimate.total));
    }

    let finish = |cutting| {
        let mut trimmed = apply(input, document.root(), cutting, options)?;
        let is_changed = !trimmed.patch.is_empty();
        trimmed.tokens =
            if is_changed { estimate_tokens(&trimmed.request, options, count)?.total } else { estimate.total };
        Ok::<_, Error>(trimmed)
    };
    let mut added_by_repairs = 0;
    if estimate.total <= limit {
        let whole = finish(Cutting::default())?;
        if whole.tokens <= limit {
            return Ok(with_reserved(whole));
        }
        added_by_repairs = whole.tokens - estimate.total;
    }
    let wire = reading.request.api.unwrap_or(reading.targets[0].api).wire();
    let plan = Plan::new(&reading.request, wire, &estimator, &estimate.turns, &budget.keep, reasoning_at(&reading));
    let sizes = plan.sizes(&estimate);
    for _ in 0..MOST_ATTEMPTS {
        let Some(cut) = sizes.cut_to(limit.saturating_sub(added_by_repairs)) else { break };
        let trimmed = finish(plan.cutting(&sizes, cut))?;
        if trimmed.tokens <= limit {
            return Ok(with_reserved(trimmed));
        }
        added_by_repairs = 2 * added_by_repairs + trimmed.tokens - limit;
    }
    Err(too_long((sizes.least() + added_by_repairs).max(limit + 1)))
}

fn usable(max_tokens: usize, margin: f64) -> usize {
    (max_tokens as f64 * (1.0 - margin)) as usize
}

/// The smallest `max_tokens` that has room for `tokens`.
fn enough_for(tokens: usize, margin: f64) -> usize {
    let nearly = (tokens as f64 / (1.0 - margin)) as usize;
    if usable(nearly, margin) < tokens { nearly.saturating_add(1) } else { nearly }
}

/// A cut may remove the last sign of which API the input is for.
fn with_api_of(reading: &Reading, options: &Options) -> Options {
    let shown = reading.request.api.filter(|&api| reading.targets.iter().all(|target| target.api == api));
    Options { api: options.api.or(shown), allow_unsafe: false, ..options.clone() }
}

fn reasoning_at(Reading { request, targets, .. }: &Reading) -> Reasoning {
    let mut rows = targets.iter().flat_map(|target| target.rows(request, Subject::History.into()));
    if rows.any(|(_, row)| row.rule == RuleId::StaleThinking) {
        Reasoning::IsBoundToPrefix
    } else {
        Reasoning::StaysWithItsCall
    }
}

/// Makes the edits, and repairs the request if the target would refuse it. Its `tokens` are left to be estimated.
fn apply(input: &str, root: Json, Cutting { edits, changes }: Cutting, options: &Options) -> Result<Trimmed, Error> {
    let mut writer = PatchWriter::default();
    writer.write(&edits);
    let mut request = if edits.is_empty() {
        input.to_owned()
    } else {
        let mut batch = Batch::new(root);
        batch.try_add(&edits);
        batch.apply()
    };
    let mut patch = writer.operations;
    let mut repairs = Vec::new();
    let mut report = crate::check(&request, options)?;
    if !report.ok {
        let fixed = crate::fix(&request, options)?;
        request = fixed.output;
        patch.extend(fixed.patch);
        repairs = fixed.changes;
        report = fixed.report;
    }
    let keeps_layout = patch.is_empty() || root.document().is_written_as(input);
    Ok(Trimmed { request, keeps_layout, patch, changes, repairs, tokens: 0, report })
}

impl Keep {
    fn validate(&self, history: &History) -> Result<(), Error> {
        let count = history.turns.len();
        match self.turns.iter().find(|&&turn| turn >= count) {
            Some(turn) => Err(Error::Usage(format!("`keep.turns` has the index {turn}, but there are {count} turns"))),
            None => Ok(()),
        }
    }

    fn has_tool_of(&self, history: &History, result: &ToolResult) -> bool {
        tool_of(history, result).is_some_and(|name| self.tools.iter().any(|kept| kept == name))
    }
}

fn tool_of<'a>(history: &History<'a>, result: &ToolResult<'a>) -> Option<&'a str> {
    history.call_of(result).and_then(|call| call.name).or(result.name).map(tool_name)
}
