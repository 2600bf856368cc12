//! A conversation, as turns that hold parts.

use std::ops::Range;

use super::{Api, CallKind, Pairing, Part, PartKind, ToolCall, ToolResult};
use crate::json::Json;

/// Who speaks in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum Role {
    /// `system` or `developer`.
    System,
    /// The user, or a turn that carries results.
    User,
    /// The model.
    Assistant,
    /// A turn that is itself a result, as in Chat and Responses.
    Tool,
    /// Any other role or item.
    Other,
}

impl Role {
    pub(crate) fn parse(name: &str) -> Self {
        match name {
            "user" => Self::User,
            "assistant" | "model" => Self::Assistant,
            "system" | "developer" => Self::System,
            "tool" | "function" => Self::Tool,
            _ => Self::Other,
        }
    }
}

/// What an entry of the conversation is. Only Responses has others than messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TurnKind {
    Message,
    Reasoning,
    /// Stands for an item that the provider has stored.
    Reference,
    WebSearch,
    /// Any other item that toolvet knows, such as a call or a result.
    Item,
    Unknown,
}

/// A message, a Gemini content, or a Responses item.
pub(crate) struct Turn<'a> {
    pub json: Json<'a>,
    pub kind: TurnKind,
    pub role: Role,
    pub role_name: Option<Json<'a>>,
    /// The string or the list that holds what is said, unless it is missing or null.
    pub content: Option<Json<'a>>,
    /// Chat's list of calls.
    pub call_list: Option<Json<'a>>,
    /// The type of a Responses item, as the tables name it.
    pub item_type: &'a str,
    /// The id of a Responses item.
    pub item_id: Option<Json<'a>>,
    /// Where its parts are in [`History::parts`].
    pub parts: Range<usize>,
    /// The flag that asks the model to continue this message.
    pub prefix: Option<Json<'a>>,
    /// Whether it is marked as what the model says before a call.
    pub is_commentary: bool,
    /// Whether a member that is no part, such as audio or a change of settings, takes the place of content.
    pub needs_no_content: bool,
    pub has_unknown_field: bool,
}

impl<'a> Turn<'a> {
    #[inline(always)]
    pub fn message(json: Json<'a>, role_name: Option<Json<'a>>, content: Option<Json<'a>>) -> Self {
        let role = role_name.map_or(Role::User, |name| Role::parse(name.text()));
        Self { role_name, content, ..Self::new(json, TurnKind::Message, role) }
    }

    pub fn new(json: Json<'a>, kind: TurnKind, role: Role) -> Self {
        Self {
            json,
            kind,
            role,
            role_name: None,
            content: None,
            call_list: None,
            item_type: "",
            item_id: None,
            parts: 0..0,
            prefix: None,
            is_commentary: false,
            needs_no_content: false,
            has_unknown_field: false,
        }
    }
}

/// The conversation of a request.
#[derive(Default)]
pub(crate) struct History<'a> {
    pub list: Option<Json<'a>>,
    /// The member of the body that holds the system text.
    pub system_field: Option<Json<'a>>,
    pub system: Vec<Part<'a>>,
    pub turns: Vec<Turn<'a>>,
    /// The parts of all turns, in order.
    pub parts: Vec<Part<'a>>,
    pub calls: Vec<ToolCall<'a>>,
    pub results: Vec<ToolResult<'a>>,
    /// The parts inside all results, in order.
    pub result_parts: Vec<Part<'a>>,
    pub pairing: Pairing,
    /// Names of tools that a search result or a system message refers to.
    pub references: Vec<Json<'a>>,
    /// Calls and results in another API's shape.
    pub foreign: Vec<(Json<'a>, Api)>,
    /// The parts that a framework, or one of its provider packages, may leave out of the request.
    pub left_out: Vec<Json<'a>>,
    /// Whether the provider holds an earlier part, so that a result's call may be out of sight.
    pub continues: bool,
    /// Whether the request asks for something other than a new turn, so that it may end with the assistant's.
    pub may_end_unfinished: bool,
    /// Whether the request names the container in which the model's code runs.
    pub has_container: bool,
    /// The member of the body that puts a cache marker on the last part.
    pub automatic_cache: Option<Json<'a>>,
}

impl<'a> History<'a> {
    pub fn calls(&self) -> impl Iterator<Item = &ToolCall<'a>> {
        self.calls.iter()
    }

    pub fn results(&self) -> impl Iterator<Item = &ToolResult<'a>> {
        self.results.iter()
    }

    pub fn parts_of(&self, turn: &Turn) -> &[Part<'a>] {
        &self.parts[turn.parts.clone()]
    }

    pub fn parts_inside(&self, result: &ToolResult) -> &[Part<'a>] {
        &self.result_parts[result.parts.clone()]
    }

    /// Every part in the order that the model reads them, with who says it. Those inside a result are the tool's.
    pub fn every_part(&self) -> impl Iterator<Item = (Role, &Part<'a>)> {
        let in_turns = self.parts.iter().flat_map(|part| {
            let inside = self.as_result(part).map_or(&[][..], |result| self.parts_inside(result));
            inside.iter().map(|inner| (Role::Tool, inner)).chain([(self.turns[part.turn].role, part)])
        });
        self.system.iter().map(|part| (Role::System, part)).chain(in_turns)
    }

    /// Whether any of [`Self::every_part`] passes `test`. This is the quicker way to find that none does.
    #[inline]
    pub fn has_part(&self, test: impl Fn(&Part<'a>) -> bool) -> bool {
        [&self.system, &self.parts, &self.result_parts].into_iter().any(|parts| parts.iter().any(&test))
    }

    /// The parts of consecutive turns.
    pub fn parts_in(&self, turns: Range<usize>) -> &[Part<'a>] {
        let turns = &self.turns[turns];
        match (turns.first(), turns.last()) {
            (Some(first), Some(last)) => &self.parts[first.parts.start..last.parts.end],
            _ => &[],
        }
    }

    pub fn as_call(&self, part: &Part) -> Option<&ToolCall<'a>> {
        if let PartKind::Call(index) = part.kind { Some(&self.calls[index]) } else { None }
    }

    pub fn as_result(&self, part: &Part) -> Option<&ToolResult<'a>> {
        if let PartKind::Result(index) = part.kind { Some(&self.results[index]) } else { None }
    }

    /// The id of a call or a result, hosted or not.
    pub fn id_of(&self, part: &Part<'a>) -> Option<Json<'a>> {
        match part.kind {
            PartKind::Call(index) => self.calls[index].id,
            PartKind::Result(index) => self.results[index].id,
            PartKind::HostedCall(hosted) | PartKind::HostedResult(hosted) => hosted.id,
            _ => None,
        }
    }

    /// The tool that a call or a result names.
    pub fn name_of(&self, part: &Part<'a>) -> Option<Json<'a>> {
        match part.kind {
            PartKind::Call(index) => self.calls[index].name,
            PartKind::Result(index) => self.results[index].name,
            PartKind::HostedCall(hosted) | PartKind::HostedResult(hosted) => hosted.name,
            _ => None,
        }
    }

    /// A part's words, a call's arguments or a result's content.
    pub fn payload_of(&self, part: &Part<'a>) -> Option<Json<'a>> {
        match part.kind {
            PartKind::Text(payload) | PartKind::Refusal(payload) | PartKind::Json(payload) => Some(payload),
            PartKind::Thinking(thinking) => thinking.text,
            PartKind::Call(index) => self.calls[index].arguments,
            PartKind::Result(index) => self.results[index].content,
            PartKind::HostedCall(hosted) | PartKind::HostedResult(hosted) => hosted.payload,
            _ => None,
        }
    }

    /// The strings in calls and results that name one of the caller's tools.
    pub fn tool_names(&self) -> impl Iterator<Item = Json<'a>> {
        let called = self.calls().filter(|call| call.kind != CallKind::Approval).filter_map(|call| call.name);
        called.chain(self.results().filter_map(|result| result.name))
    }

    /// Whether `value` is inside a part that the provider has signed.
    pub fn is_signed(&self, value: Json) -> bool {
        let started = &self.turns[..self.turns.partition_point(|turn| turn.json.at <= value.at)];
        let Some(turn) = started.last() else { return false };
        let parts = self.parts_of(turn);
        let part = parts[..parts.partition_point(|part| part.json.at <= value.at)].last();
        part.is_some_and(|part| part.signature.is_some() && part.json.contains(value))
    }

    /// The index of the last turn in which a person speaks, which is where the current exchange starts.
    pub fn last_prompt(&self) -> Option<usize> {
        self.turns.iter().rposition(|turn| turn.role == Role::User && !self.parts_of(turn).iter().any(Part::is_result))
    }
}
