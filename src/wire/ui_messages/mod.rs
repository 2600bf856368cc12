//! The AI SDK's UI messages, as of its version 5. One message of the assistant holds a whole run of steps, and one
//! part holds both a call and its result.

#[cfg(feature = "calls")]
mod portable;
mod read;
mod write;

use super::detect::has_any;
use super::framework::Framework;
use super::{Layout, Wire};
use crate::json::{Json, Kind};

pub(super) struct UiMessages;

impl Framework for UiMessages {}

impl Wire for UiMessages {
    fn title(&self) -> &'static str {
        "the AI SDK's UI messages"
    }

    fn layout(&self) -> Layout {
        Layout { results_are_in_calls: true, ..Layout::default() }
    }

    fn history_key(&self) -> Option<&'static str> {
        Some("messages")
    }
}

/// Whether `list` has only UI messages. Some may be of version 4, if another is surely newer.
pub(super) fn holds_messages(list: Json) -> bool {
    let has_call = |message: Json| parts_of(message).any(|part| part.has("toolCallId"));
    let is_surely_current = |message: Json| has_call(message) || (is_message(message) && !message.has("content"));
    list.items().all(is_message)
        || (list.items().any(is_surely_current) && list.items().all(|item| is_message(item) || is_of_version_4(item)))
}

/// OpenTelemetry's parts have a `content`.
fn is_message(message: Json) -> bool {
    let is_own_part = |part: Json| part.has("type") && !part.has("content");
    matches!(message.text_of("role"), "system" | "user" | "assistant")
        && message.field("parts").is_some_and(|parts| parts.is(Kind::Array) && parts.items().all(is_own_part))
        && !has_sign_of_version_4(message)
}

/// Version 4 kept calls, reasoning and attachments elsewhere.
pub(super) fn has_sign_of_version_4(message: Json) -> bool {
    // The list of calls only repeats the parts, where a message has both.
    let has_only_list = message.has("toolInvocations") && !parts_of(message).any(|part| part.has("toolCallId"));
    has_only_list
        || message.has("experimental_attachments")
        || parts_of(message).any(|part| has_any(part, &["toolInvocation", "reasoning"]))
}

fn parts_of(message: Json<'_>) -> impl Iterator<Item = Json<'_>> {
    message.field("parts").into_iter().flat_map(Json::items)
}

/// A message of that version may also have its text as `content`, and no parts.
fn is_of_version_4(message: Json) -> bool {
    let is_bare_text = message.has("id") && !message.has("parts") && !has_any(message, &["tool_calls", "tool_call_id"]);
    has_sign_of_version_4(message) || (is_bare_text && message.field("content").is_some_and(|it| it.is(Kind::String)))
}
