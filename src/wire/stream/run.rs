//! Runs of events that do nothing but add to one call's text.
//!
//! Nearly all events of a long call differ only in their piece of text. Joining a run of them gives the same as joining
//! one event with all the pieces, so whoever holds the stream can gather them without asking the joiner about each.

use serde::Serialize;

use crate::Api;
use crate::json::{Json, Kind};

/// How the events of a run may differ from its first.
#[derive(Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Run {
    /// The keys and indexes that lead to the piece of text, joined by dots.
    pub piece: &'static str,
    /// The path of a number that rises with each event.
    pub counter: Option<&'static str>,
    /// The path of a string that only hides the piece's length.
    pub padding: Option<&'static str>,
}

impl Run {
    /// The run that `event` can start, given that it has added a piece to a call.
    #[cfg_attr(not(feature = "wasm"), allow(dead_code))]
    pub(crate) fn of(api: Api, event: Json) -> Option<Self> {
        let run = |piece, padding| Self { piece, counter: None, padding };
        match api {
            Api::Chat if is_bare_chunk(event) => {
                Some(run("choices.0.delta.tool_calls.0.function.arguments", Some("obfuscation")))
            }
            Api::Responses if event.text_of("type").ends_with(".delta") => {
                Some(Self { counter: Some("sequence_number"), ..run("delta", Some("obfuscation")) })
            }
            Api::Messages if event.text_of("type") == "content_block_delta" => Some(run("delta.partial_json", None)),
            Api::Converse if event.count() == 1 => {
                Some(run("contentBlockDelta.delta.toolUse.input", Some("contentBlockDelta.p")))
            }
            _ => None,
        }
    }
}

/// Whether a chunk has one piece of one call, and nothing else that counts. With a name, a piece may start a new call.
fn is_bare_chunk(chunk: Json) -> bool {
    fn only_item<'a>(list: Option<Json<'a>>) -> Option<Json<'a>> {
        list.filter(|list| list.is(Kind::Array) && list.count() == 1)?.items().next()
    }
    let Some(choice) = only_item(chunk.field("choices")) else { return false };
    let mut members = choice.field("delta").into_iter().flat_map(Json::entries);
    choice.text_of("finish_reason").is_empty()
        && members.all(|(key, value)| matches!(key, "tool_calls" | "role") || value.is_empty())
        && only_item(choice.path("delta.tool_calls"))
            .is_some_and(|call| call.path("function.name").is_none_or(Json::is_empty))
}
