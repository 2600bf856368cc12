//! Why a call cannot be run, in words that the model can act on.

use serde::Serialize;

use crate::text::{all_of, clip, nearest, quote};

/// A retry text names this many faults. The model does better with a few than with all.
const MOST_ERRORS: usize = 8;

/// What sort of failure it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum Reason {
    /// The set has no tool of that name.
    UnknownTool,
    /// The arguments were cut off.
    Truncated,
    /// The arguments are not JSON.
    Syntax,
    /// The arguments do not fit the original schema.
    Invalid,
}

/// One fault in a call's arguments.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct ArgumentError {
    /// A JSON Pointer into the arguments, as the model wrote them.
    pub pointer: String,
    /// What is wrong with the value there, as the end of a sentence about it.
    pub message: String,
}

/// A call that must not be run.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Failure {
    /// What sort of failure it is.
    pub reason: Reason,
    /// Each fault.
    pub errors: Vec<ArgumentError>,
    /// A short text for the model, in the names and the shape that it saw.
    pub retry: String,
}

impl Failure {
    fn whole(reason: Reason, message: String, retry: String) -> Self {
        Self { reason, errors: vec![ArgumentError { pointer: String::new(), message }], retry }
    }

    pub(super) fn unknown_tool(name: &str, known: &[&str]) -> Self {
        let hint = match nearest(name, &mut known.iter().copied()).or_else(|| with_other_prefix(name, known)) {
            Some(likely) => format!(" Did you mean {}?", quote(likely)),
            None if known.is_empty() => String::new(),
            None => format!(" The tools are {}.", all_of(known)),
        };
        let message = format!("there is no tool named {}", quote(name));
        Self::whole(Reason::UnknownTool, message, format!("There is no tool named {}.{hint}", quote(name)))
    }

    pub(super) fn truncated(name: &str) -> Self {
        let retry = format!(
            "The call to {} was cut off, so it was not run. Call it again, with shorter arguments if you can.",
            quote(name)
        );
        Self::whole(Reason::Truncated, "are cut off".into(), retry)
    }

    pub(super) fn syntax(name: &str, error: &str) -> Self {
        let retry = format!(
            "The arguments for {} are not valid JSON: {error}. Call it again with one JSON object.",
            quote(name)
        );
        Self::whole(Reason::Syntax, format!("are not valid JSON: {error}"), retry)
    }

    pub(super) fn broken_schema(name: &str, error: &str) -> Self {
        let retry =
            format!("The tool {} cannot be used, because its definition is broken. Do not call it again.", quote(name));
        Self::whole(
            Reason::Invalid,
            format!("cannot be checked, because the tool's schema is broken: {}", clip(error, 200)),
            retry,
        )
    }

    pub(super) fn invalid(name: &str, errors: Vec<ArgumentError>) -> Self {
        let faults = listed(&errors, "the arguments object");
        let retry = format!(
            "The arguments for {} are not valid:\n{faults}Call it again with corrected arguments.",
            quote(name)
        );
        Self { reason: Reason::Invalid, errors, retry }
    }
}

/// A line for each of the first `errors`. `whole` names the value that they are in.
pub(super) fn listed(errors: &[ArgumentError], whole: &str) -> String {
    let mut lines = String::new();
    for ArgumentError { pointer, message } in errors.iter().take(MOST_ERRORS) {
        let place = if pointer.is_empty() { whole.into() } else { clip(pointer, 120) };
        lines.push_str(&format!("- {place} {message}\n"));
    }
    if errors.len() > MOST_ERRORS {
        lines.push_str("- and more\n");
    }
    lines
}

/// The only one of the `known` names that is `name` with a namespace added or taken away.
fn with_other_prefix<'n>(name: &str, known: &[&'n str]) -> Option<&'n str> {
    let extends = |long: &str, short: &str| {
        long.strip_suffix(short).is_some_and(|prefix| prefix.ends_with("__") || prefix.ends_with(['.', '/', ':']))
    };
    let mut matches = known.iter().copied().filter(|other| extends(other, name) || extends(name, other));
    matches.next().filter(|_| matches.next().is_none())
}
