//! The API shapes. Each folder reads one shape into a [`Request`], and writes tools and results back in it.

mod ai_sdk;
mod body;
mod cache;
mod call;
mod chat;
mod choice;
mod content;
mod converse;
mod detect;
mod framework;
mod gemini;
mod interactions;
mod keys;
mod langchain;
mod listed;
mod mcp;
mod media;
mod messages;
mod ollama;
#[cfg(feature = "calls")]
mod output;
mod package;
#[cfg(feature = "calls")]
pub(crate) mod portable;
mod read;
mod reader;
#[cfg(feature = "calls")]
pub(crate) mod reply;
mod respell;
mod responses;
mod result;
mod reygrid;
#[cfg(feature = "calls")]
pub(crate) mod stream;
#[cfg(test)]
mod tests;
mod tool_reader;
mod tools;
mod ui_messages;
mod webhook;
mod write;

#[cfg(feature = "calls")]
pub(crate) use body::{insert_at, read_conversation, write_body};
pub(crate) use cache::lifetime_of;
pub(crate) use call::read_call;
pub(crate) use content::ContentReader;
use detect::Detect;
#[cfg(feature = "generate")]
pub(crate) use detect::ENVELOPE_KEYS;
pub(crate) use detect::{Hint, as_list, model_of, read, unwrap_envelope};
pub(crate) use keys::{ResultForm, TurnKeys, set_at};
pub(crate) use listed::calls_in;
use media::MediaWire;
#[cfg(feature = "calls")]
pub(crate) use output::ToolOutput;
use read::ReadTurns;
use reader::Reader;
pub(crate) use reader::Schemas;
pub(crate) use respell::{only_words, respell_part};
pub(crate) use result::Answer;
#[cfg(feature = "wasm")]
pub(crate) use result::FAILURE_NOTICE;
use result::ResultWire;
use tools::ToolWire;
pub(crate) use tools::{CustomTool, Features, Function, ListEntry, ToolKeys, other_fields};
pub(crate) use write::Unwritable;
use write::{StrayApproval, WriteTurns, Written};

use crate::Api;
use crate::json::{Members, Value};
use crate::model::Layout;

/// One API's shape. The defaults are those of a format that has no conversation.
pub(crate) trait Wire: Detect + ReadTurns + WriteTurns + ToolWire + ResultWire + Sync {
    /// The API's name in messages.
    fn title(&self) -> &'static str;

    fn layout(&self) -> Layout {
        Layout::default()
    }

    /// The key of the body that holds the conversation.
    fn history_key(&self) -> Option<&'static str> {
        None
    }
}

impl Api {
    pub(crate) fn wire(self) -> &'static dyn Wire {
        match self {
            Self::Chat => &chat::Chat,
            Self::Responses => &responses::Responses,
            Self::Messages => &messages::Messages,
            Self::GenerateContent => &gemini::Gemini,
            Self::Converse => &converse::Converse,
            Self::Interactions => &interactions::Interactions,
            Self::Ollama => &ollama::Ollama,
            Self::Mcp => &mcp::Mcp,
            Self::Reygrid => &reygrid::Reygrid,
            Self::Webhook => &webhook::Webhook,
            Self::AiSdk => &ai_sdk::AiSdk,
            Self::UiMessages => &ui_messages::UiMessages,
            Self::LangChainSerialized => &langchain::LangChain(Self::LangChainSerialized),
            Self::LangChainStored => &langchain::LangChain(Self::LangChainStored),
            Self::LangChainFlat => &langchain::LangChain(Self::LangChainFlat),
        }
    }
}

/// `object` with `extra` members at its end.
pub(crate) fn extended<'a>(mut object: Value<'a>, extra: Members<'a>) -> Value<'a> {
    if let Value::Object(members) = &mut object {
        members.extend(extra);
    }
    object
}
