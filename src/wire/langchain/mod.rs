//! LangChain's messages, in the three forms that JavaScript and Python store them in. A result is a message of its
//! own. A message may also be an object with a `role`, which LangChain takes beside its own.

mod media;
#[cfg(feature = "calls")]
mod portable;
mod read;
mod write;

use super::framework::Framework;
use super::{Layout, Wire};
use crate::Api;
use crate::json::{Json, Kind};
use crate::model::Role;

/// Messages are read in any form. This is the one that new messages are written in.
pub(super) struct LangChain(pub Api);

impl Framework for LangChain {}

impl Wire for LangChain {
    fn title(&self) -> &'static str {
        "LangChain's messages"
    }

    fn layout(&self) -> Layout {
        Layout { results_are_turns: true, lists_invalid_calls: true, ..Layout::default() }
    }

    fn history_key(&self) -> Option<&'static str> {
        Some("messages")
    }
}

/// The form of the first message that can only be LangChain's, if the list holds nothing but messages.
pub(super) fn form_of(list: Json) -> Option<Api> {
    let form = |message: Json| match message.fields(["kwargs", "data", "role", "type"]) {
        [Some(_), ..] => Some(Api::LangChainSerialized),
        [_, Some(_), ..] => Some(Api::LangChainStored),
        [_, _, None, Some(_)] => Some(Api::LangChainFlat),
        _ => None,
    };
    let is_message = |message: Json| {
        let fields = fields_of(message);
        role_of(message).is_some() && (content_of(fields).is_some() || fields.has("tool_calls") || fields.has("id"))
    };
    list.items().find_map(form).filter(|_| list.items().all(is_message))
}

/// The object that holds the content of a message, and all else but its class.
fn fields_of(message: Json) -> Json {
    message.fields(["kwargs", "data"]).into_iter().flatten().find(|fields| fields.is(Kind::Object)).unwrap_or(message)
}

fn content_of(fields: Json) -> Option<Json> {
    fields.field("content").or(fields.field("content_blocks"))
}

/// `None` for what is no message of LangChain's.
fn role_of(message: Json) -> Option<Role> {
    let class = message.field("id").and_then(|path| path.items().last());
    let name = class.or(message.field("type")).or(message.field("role"))?.text();
    Some(match name.trim_end_matches("Chunk").trim_end_matches("Message") {
        "Human" | "human" | "user" => Role::User,
        "AI" | "ai" | "assistant" => Role::Assistant,
        "System" | "system" | "developer" => Role::System,
        "Tool" | "tool" => Role::Tool,
        "Chat" | "chat" | "generic" | "Function" | "function" | "Remove" | "remove" => Role::Other,
        _ => return None,
    })
}

/// The items of the list at a dotted path.
fn items_at<'a>(fields: Json<'a>, path: &str) -> impl Iterator<Item = Json<'a>> + use<'a> {
    fields.path(path).into_iter().flat_map(Json::items)
}

/// The id in a call, or in a copy of one. An item of the Responses API has another `id` of its own.
fn call_id(call: Json) -> Option<Json> {
    call.field("call_id").or(call.field("id"))
}
