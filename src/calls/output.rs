//! Asks for an answer in a schema, and reads it back.

use serde::Serialize;

use super::binding::Binding;
use super::failure::listed;
use super::{ArgumentError, Failure, Reason};
use crate::convert;
use crate::convert::output::Planned;
use crate::json::{Document, Kind, Scratch, Value, object};
use crate::model::reply::{Reply, Stop};
use crate::wire::Schemas;
use crate::{Api, Change, Error, Options};

/// The schema of a structured output for one target, which reads the model's answer back.
///
/// ```
/// use toolvet::Provider;
/// use toolvet::calls::Output;
///
/// let output = Output::new(r#"{ "type": "array", "items": { "type": "string" } }"#, &Provider::Anthropic.into())?;
/// assert!(output.format().starts_with(r#"{"type":"json_schema""#));
/// assert_eq!(output.read_text(r#"{ "input": ["Emma"] }"#).ok().as_deref(), Some(r#"["Emma"]"#));
/// # Ok::<(), toolvet::Error>(())
/// ```
pub struct Output {
    api: Api,
    format: String,
    changes: Vec<Change>,
    pub(super) binding: Binding,
}

/// What is wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum OutputReason {
    /// The model refused, or a filter stopped it.
    Refusal,
    /// It was cut off.
    Truncated,
    /// It is not JSON.
    Syntax,
    /// It does not fit the original schema.
    Invalid,
}

/// An answer that must not be used.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct OutputFailure {
    /// What sort of failure it is.
    pub reason: OutputReason,
    /// Each fault.
    pub errors: Vec<ArgumentError>,
    /// A short text to send as the user's next turn, in the names and the shape that the model saw.
    pub retry: String,
}

impl Output {
    /// Converts `schema` for `target`. It is strict where it can be, unless the target says otherwise.
    ///
    /// # Errors
    ///
    /// If the options do not name exactly one provider, or that cannot be asked for this schema in any form.
    pub fn new(schema: &str, target: &Options) -> Result<Self, Error> {
        let (mut scratch, mut tool_scratch) = (Scratch::default(), Scratch::default());
        let schema = Document::parse(schema, &mut scratch)?;
        if !schema.root().is(Kind::Object) {
            return Err(Error::Input(format!(
                "a schema has to be an object, and this is {}",
                schema.root().kind().noun()
            )));
        }
        let tool = object! { "name" => "answer", "parameters" => schema.root() }.to_json();
        let tool = Document::parse(&tool, &mut tool_scratch)?;
        let options = Options { strict: target.strict.or(Some(true)), ..target.clone() };
        let reading = convert::read(&tool, &options, Schemas::Walked)?;
        let Planned { format, changes, entry } = convert::output::plan(&reading)?;
        Ok(Self { api: reading.targets[0].api, format, changes, binding: Binding::converted(entry) })
    }

    /// The JSON of the value that asks for the answer, such as Chat's `response_format`.
    pub fn format(&self) -> &str {
        &self.format
    }

    /// What was changed for the target.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Reads the JSON of a whole response of the target.
    ///
    /// # Errors
    ///
    /// If it is an error's body, or no response of the target's API.
    pub fn reply(&self, response: &str) -> Result<Reply, Error> {
        crate::wire::reply::read(Document::parse(response, &mut Scratch::default())?.root(), Some(self.api))
    }

    /// The JSON of the answer in a reply, in the shape of the original schema.
    ///
    /// # Errors
    ///
    /// If the answer must not be used.
    pub fn read(&self, reply: &Reply) -> Result<String, OutputFailure> {
        self.read_answer(&reply.text, reply.stop, reply.refusal.as_deref())
    }

    /// The same, given the text of the answer.
    ///
    /// # Errors
    ///
    /// If the answer must not be used.
    pub fn read_text(&self, text: &str) -> Result<String, OutputFailure> {
        self.read_answer(text, Stop::Done, None)
    }

    pub(crate) fn read_answer(&self, text: &str, stop: Stop, refusal: Option<&str>) -> Result<String, OutputFailure> {
        match stop {
            Stop::Refusal => return Err(OutputFailure::refusal(refusal)),
            Stop::Done | Stop::Calls => {}
            _ if Value::parse_object(text).is_some() => {}
            _ => return Err(OutputFailure::truncated()),
        }
        // For a call, these would stand for no arguments.
        if matches!(text.trim_ascii(), "" | "null") {
            return Err(OutputFailure::syntax("is empty".into()));
        }
        Ok(self.binding.read(text)?.into_owned())
    }

    #[cfg(feature = "wasm")]
    pub(crate) fn binding_mut(&mut self) -> &mut Binding {
        &mut self.binding
    }
}

impl OutputFailure {
    fn whole(reason: OutputReason, message: String, retry: String) -> Self {
        Self { reason, errors: vec![ArgumentError { pointer: String::new(), message }], retry }
    }

    fn refusal(words: Option<&str>) -> Self {
        let message = words.map_or_else(|| "was refused".into(), |words| format!("was refused: {words}"));
        Self::whole(OutputReason::Refusal, message, "If you can answer, do so with one JSON object.".into())
    }

    fn truncated() -> Self {
        let retry = "Your answer was cut off. Answer again with one whole JSON object, a shorter one if you can.";
        Self::whole(OutputReason::Truncated, "is cut off".into(), retry.into())
    }

    fn syntax(message: String) -> Self {
        let retry = format!("Your answer {message}. Answer again with one JSON object and nothing else.");
        Self::whole(OutputReason::Syntax, message, retry)
    }
}

/// The same faults, said of an answer and not of a call.
impl From<Failure> for OutputFailure {
    fn from(Failure { reason, errors, .. }: Failure) -> Self {
        match (reason, &errors[..]) {
            (Reason::Truncated, _) => Self::truncated(),
            (Reason::Syntax, [fault]) => Self::syntax(fault.message.replacen("are ", "is ", 1)),
            _ => {
                let faults = listed(&errors, "the answer");
                let retry =
                    format!("Your answer does not fit the schema:\n{faults}Answer again with the corrected JSON.");
                Self { reason: OutputReason::Invalid, errors, retry }
            }
        }
    }
}
