//! Whether an input that has a sign of the AI SDK's model messages can be read as those.

use crate::json::{Json, Kind};
use crate::wire::detect::{api_of_part, has_any};

/// Whether `root` is the `list` of them, or has it beside nothing but the system text.
///
/// They look much like Chat's, so with a setting the input may as well be a request that is broken.
pub(in crate::wire) fn holds_model_messages(root: Json, list: Json) -> bool {
    let parts = || list.items().filter_map(|message| message.field("content")).flat_map(Json::items);
    let is_surely_current = |part: Json| part.has("toolCallId") && has_any(part, &["input", "output"]);
    root.entries().all(|(key, _)| matches!(key, "messages" | "system" | "instructions"))
        && list.items().all(is_model_message)
        && (!parts().any(is_of_version_4) || parts().any(is_surely_current))
}

fn is_model_message(message: Json) -> bool {
    let [role, content] = message.fields(["role", "content"]);
    let Some(content) = content else { return false };
    let has_own_form = match role.map_or("", Json::text) {
        "system" => content.is(Kind::String),
        "user" | "assistant" => content.is(Kind::String) || content.is(Kind::Array),
        "tool" => content.is(Kind::Array),
        _ => false,
    };
    has_own_form
        && !has_any(message, &["tool_calls", "tool_call_id", "toolCalls", "parts"])
        && content.items().all(|part| part.has("type") && api_of_part(part).is_none())
}

pub(in crate::wire) fn is_of_version_4(part: Json) -> bool {
    match part.text_of("type") {
        "tool-call" => part.has("args") && !part.has("input"),
        "tool-result" => part.has("result") && !part.has("output"),
        "image" | "file" => part.has("mimeType"),
        _ => false,
    }
}
