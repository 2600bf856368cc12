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

/// Version 4 kept calls and attachments elsewhere, and OpenTelemetry's parts have a `content`.
pub(super) fn is_message(message: Json) -> bool {
    let is_own_part = |part: Json| part.has("type") && !has_any(part, &["toolInvocation", "reasoning", "content"]);
    matches!(message.text_of("role"), "system" | "user" | "assistant")
        && message.field("parts").is_some_and(|parts| parts.is(Kind::Array) && parts.items().all(is_own_part))
        && !has_any(message, &["toolInvocations", "experimental_attachments"])
}
