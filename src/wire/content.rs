//! Reads what the parts of a history hold. Checking needs little of it, so it is read only on demand.

use super::{ResultForm, TurnKeys};
use crate::Api;
use crate::json::{Json, Kind};
use crate::model::{
    Arguments, CacheMarker, CallContent, CallKind, Content, ContentKind, History, Message, Origin, Part, PartKind,
    Proof, ResultContent, Role, Thinking, ToolCall, ToolResult, Turn, TurnKind, tool_name,
};

/// Reads the values of one history.
#[derive(Clone, Copy)]
pub(crate) struct ContentReader<'h, 'a> {
    pub api: Api,
    pub history: &'h History<'a>,
}

impl<'a> ContentReader<'_, 'a> {
    fn keys(self) -> &'static TurnKeys {
        self.api.wire().turn_keys()
    }

    pub fn message(self, turn: &Turn<'a>) -> Message<'a> {
        let parts = self.history.parts_of(turn);
        let mut message = Message::new(turn.role, self.parts(turn.role, parts));
        let is_its_own_part = parts.first().is_some_and(|part| part.json == turn.json);
        if turn.kind != TurnKind::Message || is_its_own_part {
            return message;
        }
        let mut origin = Origin::new(self.api, turn.json);
        let holds_parts = |list: &Json| parts.iter().any(|part| list.contains(part.json));
        if origin.take(turn.content.filter(holds_parts)).is_none() {
            origin.keep(self.keys().content);
        }
        for (_, member) in self.api.wire().fields_of(turn.json).entries().filter(|(_, member)| holds_parts(member)) {
            origin.take(Some(member));
        }
        // Another name for the role, such as `developer`, stays as it is. So does a role that the API lacks.
        let role_name = turn.role_name.filter(|name| Some(name.text()) == self.api.wire().role_name(turn.role));
        if origin.take(role_name).is_none() {
            origin.keep("role");
        }
        message.origin = Some(origin);
        message
    }

    /// A cache point that is a part of its own becomes the marker of the piece before it.
    pub fn parts(self, role: Role, parts: &[Part<'a>]) -> Vec<Content<'a>> {
        let mut pieces: Vec<Content> = Vec::with_capacity(parts.len());
        for part in parts {
            if matches!(part.kind, PartKind::CachePoint)
                && let Some(previous) = pieces.last_mut().filter(|previous| previous.cache.is_none())
                && let Some((_, marker)) = part.json.entries().next()
            {
                previous.cache = Some(cache_marker(marker));
            } else {
                pieces.push(self.part(role, part));
            }
        }
        pieces
    }

    pub fn part(self, role: Role, part: &Part<'a>) -> Content<'a> {
        let mut origin = Origin::new(self.api, part.json);
        let Some(kind) = self.kind(role, part, &mut origin) else {
            return ContentKind::Native { api: self.api, kind: part.block_kind(), json: part.json }.into();
        };
        let has_other_text_tag =
            part.text().is_some() && part.tag.is_some_and(|tag| Some(tag.text()) != self.api.wire().text_tag(role));
        if has_other_text_tag || origin.take(part.tag).is_none() {
            origin.keep("type");
        }
        let signature = origin.take_text(part.signature);
        let proof = self.keys().vendor.zip(signature).map(|(vendor, token)| Proof { vendor, token });
        let cache = origin.take(part.cache.filter(|cache| cache.key() == self.keys().cache)).map(cache_marker);
        Content { kind, proof, cache, origin: Some(origin) }
    }

    /// What a result holds. Content that is neither text nor parts is a JSON value.
    pub fn result_content(self, result: &ToolResult<'a>) -> Vec<Content<'a>> {
        let whole = result.whole_content().map(|content| match content.kind() {
            Kind::String => self.part(Role::Tool, &Part::new(content, PartKind::Text(content))),
            _ => ContentKind::Json(content.into()).into(),
        });
        whole.into_iter().chain(self.parts(Role::Tool, self.history.parts_inside(result))).collect()
    }

    /// `None` for what no other API could hold, and for what is malformed.
    fn kind(self, role: Role, part: &Part<'a>, origin: &mut Origin<'a>) -> Option<ContentKind<'a>> {
        Some(match part.kind {
            PartKind::Text(text) => ContentKind::Text(origin.take_text(Some(text))?.into()),
            PartKind::Refusal(text) => ContentKind::Refusal(origin.take_text(Some(text))?.into()),
            PartKind::Json(value) if role == Role::Tool && value.is(Kind::Object) => {
                ContentKind::Json(origin.take(Some(value))?.into())
            }
            PartKind::Media(_) => ContentKind::Media(self.api.wire().read_media(origin)?),
            PartKind::Thinking(thinking) if self.lacks_signed_words(part, thinking) => return None,
            PartKind::Thinking(_) if self.is_block_in_place_of_field(part) => return None,
            PartKind::Thinking(thinking) => ContentKind::Thinking(paragraphs(thinking, origin)?),
            PartKind::Call(index) => ContentKind::Call(self.call(&self.history.calls[index], origin)?),
            PartKind::Result(index) => ContentKind::Result(self.result(&self.history.results[index], origin)?),
            _ => return None,
        })
    }

    /// Whether reasoning is a block where the format has a field for it. It would be written back as that field.
    fn is_block_in_place_of_field(self, part: &Part) -> bool {
        part.tag.is_some() && self.api.wire().add_reasoning_field(part.json).is_some()
    }

    /// Whether a block has the signature of words, but not the words. It would be written back as a redacted one.
    fn lacks_signed_words(self, part: &Part, thinking: Thinking) -> bool {
        let is_block = !self.api.wire().layout().results_are_turns;
        is_block && thinking.text.is_none() && part.signature.is_some_and(|it| it.key() == Some("signature"))
    }

    fn call(self, call: &ToolCall<'a>, origin: &mut Origin<'a>) -> Option<CallContent<'a>> {
        let takes_text = self.api.wire().layout().arguments_are_text;
        let arguments = match origin.take(call.arguments) {
            Some(text) if takes_text => Arguments::Text(text.str()?.into()),
            Some(object) if object.is(Kind::Object) => Arguments::Object(object.into()),
            Some(_) => return None,
            None => {
                origin.keep(self.keys().arguments);
                Arguments::Text(if call.kind == CallKind::Custom { "" } else { "{}" }.into())
            }
        };
        let id = origin.take_text(call.id).map(Into::into);
        let name = tool_name(origin.take(call.name.filter(|name| name.is(Kind::String)))?).into();
        self.is_portable(call.kind, id.is_some()).then_some(CallContent { kind: call.kind, id, name, arguments })
    }

    fn result(self, result: &ToolResult<'a>, origin: &mut Origin<'a>) -> Option<ResultContent<'a>> {
        let keys = self.keys();
        let is_well_formed = match (keys.result_form, result.whole_content()) {
            (_, None) | (ResultForm::Tagged, _) => true,
            (ResultForm::TextOrParts, Some(content)) => content.is(Kind::String),
            (ResultForm::TextPartsOrObject, Some(content)) => content.is(Kind::String) || content.is(Kind::Object),
            (ResultForm::Parts, Some(_)) => false,
            (ResultForm::Object(_), Some(content)) => content.is(Kind::Object),
        };
        let id = origin.take_text(result.id).map(Into::into);
        if !is_well_formed || !self.is_portable(result.kind, id.is_some()) {
            return None;
        }
        let content = self.result_content(result);
        if content.is_empty() || origin.take(result.content).is_none() {
            origin.keep(keys.result_content);
        }
        origin.take(result.part_list.filter(|_| !result.parts.is_empty()));
        match keys.result_name {
            Some(key) if result.name.is_none() && keys.may_lack_result_name => origin.keep(key),
            None if result.kind != CallKind::Legacy => {}
            _ => drop(origin.take_text(result.name)?),
        }
        match (result.failure, keys.failure) {
            (Some(flag), Some(key)) if flag.key() != Some(key) => origin.keep(key),
            (flag, _) => drop(origin.take(flag)),
        }
        let name = result.name.or_else(|| self.history.call_of(result)?.name).map(|name| tool_name(name).into());
        Some(ResultContent { kind: result.kind, id, name, content, failed: result.failed() })
    }

    /// Whether a call or a result is one that the writers can build.
    fn is_portable(self, kind: CallKind, has_id: bool) -> bool {
        match kind {
            CallKind::Function | CallKind::Custom => has_id || self.api.wire().layout().ids_are_optional,
            CallKind::Legacy => true,
            CallKind::Search | CallKind::BuiltIn | CallKind::Approval => false,
        }
    }
}

fn cache_marker(marker: Json) -> CacheMarker {
    CacheMarker { lifetime: marker.field("ttl").and_then(Json::str) }
}

/// A list of summaries, or one string.
fn paragraphs<'a>(thinking: Thinking<'a>, origin: &mut Origin<'a>) -> Option<Vec<&'a str>> {
    if let Some(summary) = origin.take(thinking.summary) {
        return summary.items().map(|item| item.field("text")?.str()).collect();
    }
    origin.keep("summary");
    match thinking.text {
        Some(text) => Some(vec![origin.take_text(Some(text))?]),
        None => Some(Vec::new()),
    }
}
