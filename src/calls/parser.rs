//! What it takes to run a schema library's own parser beside the validator. That happens in JavaScript.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::binding::Binding;
use super::repair::refuse_doubtful;
use super::validator::Fault;
use super::{Failure, Output, Toolset};
use crate::json::{Document, Json, Scratch};
use crate::{Call, Error};

/// A value in the handler's shape that the validator refuses, and that a parser may still coerce.
#[derive(Serialize)]
pub(crate) struct Unfit<'b> {
    name: &'b str,
    #[serde(skip_serializing_if = "Option::is_none")]
    namespace: Option<&'b str>,
    index: usize,
    value: Box<RawValue>,
    /// The path to each part that is at fault.
    paths: Vec<Vec<String>>,
}

/// What a parser has against a value.
#[derive(Deserialize)]
pub(crate) struct Issue {
    path: Vec<String>,
    message: String,
}

impl Toolset {
    /// The value of a call, if it has one. No parser overrules what a repair refuses.
    pub(crate) fn unfit(&self, call: &Call, is_repairing: bool) -> Option<Unfit<'_>> {
        let json = call.arguments.get();
        let text: Option<String> = serde_json::from_str(json).ok();
        let (binding, arguments) = (self.find(call).ok()?, text.as_deref().unwrap_or(json));
        unfit(binding, arguments).filter(|_| !is_repairing || refuse_doubtful(binding, arguments).is_ok())
    }

    /// The failure of a `reading`, which is the JSON of `{ name, namespace, index, value }`.
    pub(crate) fn refuse(&self, reading: &str, issues: Vec<Issue>) -> Result<Failure, Error> {
        let mut scratch = Scratch::default();
        let document = Document::parse(reading, &mut scratch)?;
        let reading = document.root();
        let index = reading.field("index").and_then(Json::number).map(|index| index as usize);
        let binding =
            self.find_original(reading.text_of("name"), reading.field("namespace").and_then(Json::str), index)?;
        Ok(refuse(binding, reading.get("value").unwrap_or(reading), issues))
    }
}

impl Output {
    pub(crate) fn unfit(&self, text: &str) -> Option<Unfit<'_>> {
        unfit(&self.binding, text)
    }

    pub(crate) fn refuse(&self, value: &str, issues: Vec<Issue>) -> Result<Failure, Error> {
        Ok(refuse(&self.binding, Document::parse(value, &mut Scratch::default())?.root(), issues))
    }
}

fn unfit<'b>(binding: &'b Binding, arguments: &str) -> Option<Unfit<'b>> {
    let value = binding.decoded(arguments).ok()?;
    let paths: Vec<_> = binding.faults(&value).into_iter().map(|fault| fault.path).collect();
    // Without a fault of its own, the value was refused for something that no parser can mend.
    (!paths.is_empty()).then_some(Unfit {
        name: &binding.name,
        namespace: binding.namespace.as_deref(),
        index: binding.index,
        value: RawValue::from_string(value.into_owned()).ok()?,
        paths,
    })
}

/// The validator's faults, and those `issues` that are about other parts, in the shape that the model saw.
fn refuse(binding: &Binding, value: Json, issues: Vec<Issue>) -> Failure {
    let known = binding.faults(value.source());
    let is_new = |issue: &Issue| {
        // A parser reports a missing key at the key, and the validator at its object.
        let is_present = issue.path.iter().try_fold(value, |holder, key| step(holder, key)).is_some();
        let covers =
            |fault: &Fault| fault.path.starts_with(&issue.path) || (!is_present && issue.path.starts_with(&fault.path));
        !known.iter().any(covers)
    };
    let as_fault =
        |Issue { path, message }| Fault { path, message: format!("is refused: {}", crate::text::clip(&message, 300)) };
    binding.failure(value, issues.into_iter().filter(is_new).map(as_fault).collect())
}

fn step<'a>(holder: Json<'a>, key: &str) -> Option<Json<'a>> {
    holder.get(key).or_else(|| holder.items().nth(key.parse().ok()?))
}
