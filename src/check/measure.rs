//! How much of each limit an input uses.

use serde::Serialize;

use super::run::limits_used;
use super::{Labeller, target};
use crate::json::{Document, Scratch};
use crate::rules::LimitUse;
use crate::wire::Schemas;
use crate::{Error, Options, Provider, Severity};

/// The use of one limit, at the place that comes nearest to it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS), ts(optional_fields))]
pub struct Measure {
    /// The rule that enforces the limit.
    #[cfg_attr(feature = "generate", ts(type = "RuleName"))]
    pub rule: &'static str,
    /// What is counted, such as `levels of nesting`.
    pub label: &'static str,
    /// How many there are.
    pub used: usize,
    /// How many there may be.
    pub limit: usize,
    /// What going past the limit gives.
    pub severity: Severity,
    /// A JSON Pointer to the place.
    pub pointer: String,
    /// The tool at that place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// The providers that have this limit.
    pub providers: Vec<Provider>,
}

/// Says how much of each of the target's limits `input` uses, counted by the rules that enforce them.
///
/// # Errors
///
/// For wrong options, and for an input that cannot be read.
pub fn measure(input: &str, options: &Options) -> Result<Vec<Measure>, Error> {
    target::validate(options)?;
    let mut scratch = Scratch::default();
    let document = Document::parse(input, &mut scratch)?;
    let mut reading = target::read(document.root(), options, Schemas::Walked);
    reading.follow_shape();
    reading.request.require_known()?;
    let mut labeller = Labeller::new(&reading.request);
    let mut measures: Vec<Measure> = Vec::new();
    for target in &reading.targets {
        for LimitUse { rule, severity, at, what, used, max } in fullest(limits_used(&reading.request, target)) {
            let pointer = at.pointer();
            let key = (what, used, max, severity, &pointer);
            let is_same =
                |other: &&mut Measure| (other.label, other.used, other.limit, other.severity, &other.pointer) == key;
            match measures.iter_mut().find(is_same) {
                Some(same) => same.providers.push(target.provider),
                None => measures.push(Measure {
                    rule: rule.name(),
                    label: what,
                    used,
                    limit: max,
                    severity,
                    pointer,
                    tool: labeller.tool(at),
                    providers: vec![target.provider],
                }),
            }
        }
    }
    Ok(measures)
}

/// For each thing counted, the gravest limit at the place that uses most of it.
fn fullest(limits: Vec<LimitUse<'_>>) -> Vec<LimitUse<'_>> {
    let rank = |limit: &LimitUse| (std::cmp::Reverse(limit.severity), limit.used);
    let mut kept: Vec<LimitUse> = Vec::new();
    for limit in limits {
        match kept.iter_mut().find(|other| other.what == limit.what) {
            Some(other) if rank(other) < rank(&limit) => *other = limit,
            Some(_) => {}
            None => kept.push(limit),
        }
    }
    kept
}
