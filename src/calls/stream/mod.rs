//! Joins the events of a streamed response into calls, in linear time.

mod blocks;
mod chat;
mod gemini;
mod responses;

use serde::de::IgnoredAny;

use crate::json::{Document, Json, Scratch, Value};
use crate::{Api, Call, Error};

/// A call whose pieces are still coming in.
#[derive(Default)]
struct Pending {
    name: String,
    id: Option<String>,
    namespace: Option<String>,
    toolset: Option<String>,
    signature: Option<String>,
    kind: Option<String>,
    text: String,
    /// Whether the text is a custom tool's, and so shows no end of its own.
    is_free_text: bool,
    /// Whether the stream has said that the call is whole, or that it is not.
    is_whole: Option<bool>,
}

impl Pending {
    /// Sets a field from the first event that has it.
    fn note(field: &mut Option<String>, value: Option<Json>) {
        if field.is_none() {
            *field = value.and_then(Json::str).filter(|text| !text.is_empty()).map(str::to_owned);
        }
    }

    /// Whether the text so far is a whole object.
    fn is_complete(&self) -> bool {
        let text = self.text.trim();
        !self.is_free_text
            && text.starts_with('{')
            && text.ends_with('}')
            && serde_json::from_str::<IgnoredAny>(text).is_ok()
    }

    fn finish(self, api: Api) -> Call {
        let is_complete = self.is_complete();
        let truncated = !self.is_whole.unwrap_or(is_complete);
        let arguments = match (
            api.wire().layout().arguments_are_text && self.kind.as_deref() != Some("tool_search_call"),
            is_complete,
        ) {
            (false, true) => self.text,
            (false, false) if self.text.is_empty() && !truncated => "{}".into(),
            _ => Value::from(self.text).to_json(),
        };
        let Self { id, namespace, toolset, signature, kind, .. } = self;
        Call { id, namespace, toolset, signature, kind, truncated, ..Call::new(&self.name, arguments) }
    }
}

/// The calls in a response's `events`, which is a JSON array of them, already parsed out of their framing.
///
/// A call that the token limit or a dropped connection cut off has [`Call::truncated`].
///
/// # Errors
///
/// If `events` is not JSON, or the API has no stream.
pub fn join(api: Api, events: &str) -> Result<Vec<Call>, Error> {
    let mut scratch = Scratch::default();
    let document = Document::parse(events, &mut scratch)?;
    let events = document.root();
    let pending = match api {
        Api::Chat => chat::join(events),
        Api::Responses => responses::join(events),
        Api::Messages => blocks::join(events, blocks::from_messages),
        Api::Converse => blocks::join(events, blocks::from_converse),
        Api::GenerateContent => gemini::join(events),
        _ => {
            return Err(Error::Usage(format!(
                "`{api}` has no stream, expected one of chat, responses, messages, generate-content, converse"
            )));
        }
    };
    Ok(pending.into_iter().map(|call| call.finish(api)).collect())
}

/// A member that is an index, or 0.
fn index(object: Json, key: &str) -> usize {
    object.field(key).and_then(Json::number).unwrap_or(0.0) as usize
}
