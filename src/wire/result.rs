//! What all formats share in answering a call.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::write::words;
use super::{Unwritable, WriteTurns, Written};
use crate::Call;
use crate::json::{Edit, Json, Value};
use crate::model::{CallKind, Content, ContentKind, Media, ResultContent, Role};

pub(crate) const FAILURE_NOTICE: &str = "The tool call failed.";

/// A result to write.
#[derive(Clone)]
pub(crate) struct Answer<'a> {
    pub id: Option<Cow<'a, str>>,
    pub name: &'a str,
    /// The `type` of the call, where the API has several.
    pub call_type: &'a str,
    /// Anthropic's `toolset_name`.
    pub toolset: Option<&'a str>,
    /// The JSON of the call's arguments.
    pub arguments: &'a str,
    /// The JSON of the call's `caller`.
    pub caller: Option<&'a str>,
    /// What the tool gave, as words and media.
    pub content: Vec<Content<'a>>,
    /// The same as the handler gave it, if that is more than a string.
    pub json: Option<Json<'a>>,
    pub failed: bool,
}

impl<'a> Answer<'a> {
    pub fn to(call: &'a Call, content: Vec<Content<'a>>) -> Self {
        Self {
            id: call.id.as_deref().map(Cow::from),
            name: &call.name,
            call_type: call.kind.as_deref().unwrap_or_default(),
            toolset: call.toolset.as_deref(),
            arguments: call.arguments.get(),
            caller: call.caller.as_deref().map(RawValue::get),
            content,
            json: None,
            failed: false,
        }
    }

    pub(super) fn has_media(&self) -> bool {
        self.content.iter().any(|piece| words(piece).is_none())
    }

    /// For a result that holds only words.
    pub(super) fn text(&self) -> Result<String, Unwritable> {
        let lines: Option<Vec<_>> = self.content.iter().map(words).collect();
        Ok(lines.ok_or(Unwritable("media in this kind of result"))?.join("\n"))
    }

    /// Adds a line to the last text, so that a string stays a string.
    #[cfg(feature = "calls")]
    pub fn add_text(&mut self, line: &'a str) {
        let last = self.content.pop_if(|last| words(last).is_some());
        let text = last.as_ref().and_then(words).map_or(line.into(), |text| Cow::from(format!("{text}\n{line}")));
        self.content.push(Content::text(text));
    }

    /// For a result without an error flag. The words join the first text, so that a string stays a string.
    pub(super) fn with_failure_in_words(mut self) -> Self {
        if std::mem::take(&mut self.failed) {
            match self.content.first().and_then(words) {
                Some(first) => self.content[0] = Content::text(format!("{FAILURE_NOTICE}\n{first}")),
                None => self.content.insert(0, Content::text(FAILURE_NOTICE)),
            }
        }
        self
    }

    /// Writes it as the result of a call of this `kind`.
    pub(super) fn write(self, wire: &dyn WriteTurns, kind: CallKind) -> Written<'a> {
        let Self { id, name, content, failed, .. } = self;
        let result = ResultContent { kind, id, name: Some(name.into()), content, failed };
        wire.write_part(Role::Tool, &ContentKind::Result(result).into())
    }
}

/// How a format answers a call.
#[cfg_attr(not(feature = "calls"), expect(dead_code, reason = "only `calls` answers with more than a notice"))]
pub(crate) trait ResultWire: WriteTurns {
    /// The call that `json` is, if it is one in this format's own shape.
    fn read_call(&self, _json: Json) -> Option<Call> {
        None
    }

    /// The key under which a result has the id of its call.
    fn result_id_key(&self) -> Option<&'static str> {
        None
    }

    /// The `type` of a call to a custom tool, if such a call has a result of its own kind.
    fn custom_call_type(&self) -> Option<&'static str> {
        None
    }

    /// Whether a result itself has a place for `media`. A provider's table may still rule it out.
    fn result_takes(&self, _media: &Media) -> bool {
        false
    }

    /// Whether `block` is a piece of a result that only this format has.
    fn is_own_result_block(&self, _block: Json) -> bool {
        false
    }

    /// Whether the result of a call of this type has to say that the work either succeeded or failed.
    fn states_outcome(&self, _call_type: &str) -> bool {
        false
    }

    /// The result that answers the call `json` with `text` and nothing else, if that kind of call can be answered so.
    fn write_notice<'a>(&self, json: Json, text: &str) -> Option<Value<'a>> {
        let call = super::read_call(json)?;
        let answer = Answer::to(&call, vec![Content::text(text)]);
        // A notice must not claim that the work was done.
        let result = self.write_result(Answer { failed: self.states_outcome(answer.call_type), ..answer }).ok()?;
        Some(Value::Parsed(result.to_json()))
    }

    /// Ends a call with `notice`, in a format where the call's own part holds its result.
    fn answer_in_call<'a>(&self, _call: Json<'a>, _notice: &'a str) -> Vec<Edit<'a>> {
        Vec::new()
    }

    /// Without a format of its own, a result is the output as it is.
    fn write_result<'a>(&self, answer: Answer<'a>) -> Written<'a> {
        match answer.json {
            Some(json) if !answer.failed && !answer.has_media() => Ok(json.into()),
            _ => answer.with_failure_in_words().text().map(Value::from),
        }
    }
}
