//! The pieces of a turn, each with its place in the input.

use std::ops::Range;

use super::{CallKind, MediaKind};
use crate::json::Json;

/// One piece of a turn, of a result or of the system text.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    /// The item of a list, the string that stands for such a list, or the member of a Chat message.
    pub json: Json<'a>,
    pub kind: PartKind<'a>,
    /// The index of its turn.
    pub turn: usize,
    /// The string that says what it is, in an API that tags its parts.
    pub tag: Option<Json<'a>>,
    /// What the provider signed it with. A signed part is never edited.
    pub signature: Option<Json<'a>>,
    /// The member that asks for the prompt up to here to be cached.
    pub cache: Option<Json<'a>>,
}

/// What a part is.
#[derive(Clone, Copy)]
pub(crate) enum PartKind<'a> {
    Text(Json<'a>),
    Refusal(Json<'a>),
    /// A value that a tool returned.
    Json(Json<'a>),
    Media(MediaKind),
    /// Other material that the model reads, such as a search result.
    Passage,
    Thinking(Thinking<'a>),
    /// A call that the caller has to answer, by its index in [`History::calls`](super::History::calls).
    Call(usize),
    /// The caller's answer, by its index in [`History::results`](super::History::results).
    Result(usize),
    /// A call that the provider runs itself.
    HostedCall(Hosted<'a>),
    HostedResult(Hosted<'a>),
    /// The record of a hosted tool's work, which needs no counterpart.
    HostedRecord,
    /// A cache marker that is a part of its own.
    CachePoint,
    /// The start of the model's next step, where one message holds several.
    StepStart,
    /// What a framework keeps in a message and the model does not get: data for the page, or a copy of a call.
    Unsent,
    /// The provider's summary of earlier turns.
    Compaction,
    /// Something else that toolvet knows, and that is neither a call nor a result.
    Other,
    /// Something that toolvet does not know. It could be anything, a call or a result included.
    Unknown,
}

/// What a block holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum BlockKind {
    /// Words.
    Text,
    /// A call to a tool.
    Call,
    /// A tool's answer.
    Result,
    /// The model's reasoning.
    Thinking,
    /// An image, a document, or anything else that the model reads.
    Media,
    /// A marker, such as a cache point, or a block that toolvet does not know.
    Other,
}

impl<'a> Part<'a> {
    pub fn new(json: Json<'a>, kind: PartKind<'a>) -> Self {
        Self { json, kind, turn: 0, tag: None, signature: None, cache: None }
    }

    pub fn block_kind(&self) -> BlockKind {
        match self.kind {
            PartKind::Text(_) | PartKind::Refusal(_) | PartKind::Json(_) => BlockKind::Text,
            PartKind::Media(_) | PartKind::Passage => BlockKind::Media,
            PartKind::Thinking(_) => BlockKind::Thinking,
            PartKind::Call(_) | PartKind::HostedCall(_) => BlockKind::Call,
            PartKind::Result(_) | PartKind::HostedResult(_) => BlockKind::Result,
            _ => BlockKind::Other,
        }
    }

    pub fn text(&self) -> Option<Json<'a>> {
        if let PartKind::Text(text) = self.kind { Some(text) } else { None }
    }

    /// Whether it is words or media.
    pub fn is_content(&self) -> bool {
        matches!(self.block_kind(), BlockKind::Text | BlockKind::Media)
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.kind, PartKind::Thinking(_))
    }

    pub fn is_signed_thinking(&self) -> bool {
        self.is_thinking() && self.signature.is_some_and(|signature| !signature.is_empty())
    }

    pub fn is_result(&self) -> bool {
        matches!(self.kind, PartKind::Result(_))
    }

    pub fn is_hosted(&self) -> bool {
        matches!(self.kind, PartKind::HostedCall(_) | PartKind::HostedResult(_) | PartKind::HostedRecord)
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.kind, PartKind::Unknown)
    }
}

/// The model's reasoning. Each member is a string, or a list of objects that hold one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Thinking<'a> {
    pub summary: Option<Json<'a>>,
    pub text: Option<Json<'a>>,
}

impl<'a> Thinking<'a> {
    pub fn paragraphs(self) -> impl Iterator<Item = &'a str> {
        let paragraphs =
            |words: Json<'a>| words.str().into_iter().chain(words.items().map(|item| item.text_of("text")));
        self.summary.into_iter().chain(self.text).flat_map(paragraphs)
    }
}

/// The tool that the `name` of a call stands for. A UI message of the AI SDK has it in the `type`, as `tool-NAME`.
pub(crate) fn tool_name(name: Json<'_>) -> &str {
    name.text().strip_prefix("tool-").filter(|_| name.key() == Some("type")).unwrap_or(name.text())
}

/// One half of a call that the provider runs.
#[derive(Clone, Copy)]
pub(crate) struct Hosted<'a> {
    pub id: Option<Json<'a>>,
    pub name: Option<Json<'a>>,
    /// The call's arguments, or the result's content.
    pub payload: Option<Json<'a>>,
}

/// A call that the caller has to answer.
pub(crate) struct ToolCall<'a> {
    pub json: Json<'a>,
    /// The object that holds its name and arguments.
    pub holder: Json<'a>,
    /// Its index in [`History::parts`](super::History::parts).
    pub part: usize,
    pub turn: usize,
    pub kind: CallKind,
    pub id: Option<Json<'a>>,
    pub name: Option<Json<'a>>,
    pub arguments: Option<Json<'a>>,
    pub namespace: Option<Json<'a>>,
    /// The name of the toolset that has the tool, which the result has to repeat.
    pub toolset: Option<Json<'a>>,
    /// Whether code that the model wrote made the call.
    pub is_from_code: bool,
    /// Whether the conversation may go on without its result.
    pub may_stay_open: bool,
}

impl<'a> ToolCall<'a> {
    pub fn new(json: Json<'a>, kind: CallKind) -> Self {
        Self {
            json,
            holder: json,
            part: 0,
            turn: 0,
            kind,
            id: None,
            name: None,
            arguments: None,
            namespace: None,
            toolset: None,
            is_from_code: false,
            may_stay_open: false,
        }
    }

    pub fn id_text(&self) -> &'a str {
        self.id.map_or("", Json::text)
    }

    pub fn name_text(&self) -> &'a str {
        self.name.map_or("", tool_name)
    }
}

/// The caller's answer to a call.
pub(crate) struct ToolResult<'a> {
    pub json: Json<'a>,
    /// The object that holds its id and content.
    pub holder: Json<'a>,
    /// Its index in [`History::parts`](super::History::parts).
    pub part: usize,
    pub turn: usize,
    pub kind: CallKind,
    pub id: Option<Json<'a>>,
    pub name: Option<Json<'a>>,
    pub content: Option<Json<'a>>,
    /// What holds its own parts: its content, if that is a list of parts, or Gemini's attachments.
    pub part_list: Option<Json<'a>>,
    /// Where those are in [`History::result_parts`](super::History::result_parts).
    pub parts: Range<usize>,
    /// The value which says that the tool failed.
    pub failure: Option<Json<'a>>,
    /// The value which says that the tool is still at work, so that more results may follow.
    pub running: Option<Json<'a>>,
    pub toolset: Option<Json<'a>>,
}

impl<'a> ToolResult<'a> {
    pub fn new(json: Json<'a>, kind: CallKind) -> Self {
        Self {
            json,
            holder: json,
            part: 0,
            turn: 0,
            kind,
            id: None,
            name: None,
            content: None,
            part_list: None,
            parts: 0..0,
            failure: None,
            running: None,
            toolset: None,
        }
    }

    pub fn id_text(&self) -> &'a str {
        self.id.map_or("", Json::text)
    }

    pub fn name_text(&self) -> &'a str {
        self.name.map_or("", Json::text)
    }

    pub fn failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Its content, unless that is read as parts.
    pub fn whole_content(&self) -> Option<Json<'a>> {
        self.content.filter(|&content| Some(content) != self.part_list)
    }
}
