//! Applies the findings' repairs until none is left.

mod draft;
mod strict;

use serde::Serialize;

use crate::check::overrides::{self, Scopes};
use crate::json::{Document, Scratch};
use crate::model::Request;
use crate::rules::{Problem, Validator};
use crate::{Change, Error, Operation, Options, Report};
use draft::{Draft, Fixer, Unsettled};

/// The result of [`fix`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Fixed {
    /// The repaired input as compact JSON, or the input itself if nothing changed.
    #[serde(skip)]
    pub output: String,
    /// Whether `output` differs from the input only where it was repaired, as it does if the input is compact too.
    #[serde(skip)]
    pub keeps_layout: bool,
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
    fix_with(input, options, None)
}

/// Without a `validator`, the faults that only one could find are left.
pub(crate) fn fix_with(input: &str, options: &Options, validator: Option<&dyn Validator>) -> Result<Fixed, Error> {
    fix_where(input, options, validator, |_, _| true)
}

/// Makes only the repairs that both the options and `permits` allow.
pub(crate) fn fix_where(
    input: &str,
    options: &Options,
    validator: Option<&dyn Validator>,
    permits: fn(&Request, &Problem) -> bool,
) -> Result<Fixed, Error> {
    overrides::validate(options)?;
    let mut scratch = Scratch::default();
    let scopes = if !options.overrides.is_empty()
        && let Ok(document) = Document::parse(input, &mut scratch)
    {
        Scopes::find(document.root(), options)?
    } else {
        Scopes::uniform(options)
    };
    // Two providers can want opposite things. Repairs that undo each other are then not made at all, so that the result
    // is always one that a second run leaves alone.
    let mut fixer = Fixer { validator, permits, skipped_rules: foldhash::HashSet::default() };
    loop {
        match settle(&fixer, Draft::new(input, scopes.clone())) {
            Ok(fixed) => return Ok(fixed),
            Err(Unsettled { rules }) => fixer.skipped_rules.extend(rules),
        }
    }
}

/// A schema either loses `strict` or is changed to suit it, never both. So strict schemas are repaired last, and if one
/// of them only then turns out to lose `strict`, that stage starts again with its flag already off.
fn settle(fixer: &Fixer, mut draft: Draft) -> Result<Fixed, Unsettled> {
    if draft.allows_unsafe() {
        if let Some(report) = fixer.settle_outside_strict_schemas(&mut draft)? {
            return Ok(draft.finish(report));
        }
        let mut trial = draft.clone();
        let report = fixer.settle(&mut trial)?;
        if !draft.take_loosenings_from(&trial) {
            return Ok(trial.finish(report));
        }
    }
    let report = fixer.settle(&mut draft)?;
    Ok(draft.finish(report))
}
