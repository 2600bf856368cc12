//! What all formats share in reading a conversation.

use super::{Reader, detect};
use crate::Api;
use crate::json::{Json, Kind};
use crate::model::{Part, PartKind, Role, ToolCall, ToolResult, Turn, TurnKind, Unjudged};

/// How a format reads a conversation. The defaults are those of a format that has none.
pub(crate) trait ReadTurns {
    /// Reads what a body holds besides its tools.
    fn read_body<'a>(&self, _reader: &mut Reader<'a>, _body: Json<'a>) {}

    fn read_turn<'a>(&self, _reader: &mut Reader<'a>, _turn: Json<'a>) {}
}

/// Reads a part that is neither a call nor a result, wherever it stands.
pub(super) type ReadPart<'a> = fn(&mut Reader<'a>, Json<'a>) -> Part<'a>;

impl<'a> Reader<'a> {
    /// Reads the conversation, and pairs its calls and results.
    pub fn history(&mut self, api: Api, list: Option<Json<'a>>) {
        let Some(list) = self.expect(list, Kind::Array) else { return };
        let history = &mut self.request.history;
        history.list = Some(list);
        history.turns.reserve(list.count());
        history.parts.reserve(list.count() + list.count() / 2);
        for turn in list.items() {
            if self.expect(Some(turn), Kind::Object).is_some() {
                api.wire().read_turn(self, turn);
            }
        }
        self.request.history.pair(api.wire().layout());
    }

    /// Reads the system text, which is a string or a list of parts.
    pub(super) fn system(&mut self, field: Option<Json<'a>>, content: Option<Json<'a>>, read_part: ReadPart<'a>) {
        self.request.history.system_field = field;
        let Some(content) = content else { return };
        self.request.history.system = match content.kind() {
            Kind::String => vec![Part::new(content, PartKind::Text(content))],
            Kind::Object => vec![read_part(self, content)],
            _ => content.items().filter(|part| part.is(Kind::Object)).map(|part| read_part(self, part)).collect(),
        };
    }

    /// Starts a turn. The parts that follow belong to it.
    #[inline]
    pub(super) fn turn(&mut self, turn: Turn<'a>) {
        let history = &mut self.request.history;
        history.turns.push(Turn { parts: history.parts.len()..history.parts.len(), ..turn });
    }

    #[inline]
    pub(super) fn part(&mut self, part: Part<'a>) {
        let history = &mut self.request.history;
        history.parts.push(Part { turn: history.turns.len() - 1, ..part });
        if let Some(turn) = history.turns.last_mut() {
            turn.parts.end = history.parts.len();
        }
    }

    /// Notes a call, and returns the part that has to be added next.
    #[inline]
    pub(super) fn call(&mut self, call: ToolCall<'a>) -> Part<'a> {
        let history = &mut self.request.history;
        let part = Part::new(call.json, PartKind::Call(history.calls.len()));
        history.calls.push(ToolCall { part: history.parts.len(), turn: history.turns.len() - 1, ..call });
        part
    }

    /// Notes a result and the parts inside it, and returns the part that has to be added next.
    #[inline]
    pub(super) fn result(&mut self, result: ToolResult<'a>, read_part: ReadPart<'a>) -> Part<'a> {
        let first = self.request.history.result_parts.len();
        let only = result.part_list.filter(|list| list.is(Kind::Object));
        for json in result.part_list.into_iter().flat_map(Json::items).chain(only) {
            let part = read_part(self, json);
            self.request.history.result_parts.push(part);
        }
        let history = &mut self.request.history;
        let part = Part::new(result.json, PartKind::Result(history.results.len()));
        let parts = first..history.result_parts.len();
        history.results.push(ToolResult { part: history.parts.len(), turn: history.turns.len() - 1, parts, ..result });
        part
    }

    /// Reads content that is a string, or a list of parts for `read_part`.
    #[inline]
    pub(super) fn content(&mut self, content: Option<Json<'a>>, read_part: ReadPart<'a>) {
        match content {
            Some(text) if text.is(Kind::String) => self.part(Part::new(text, PartKind::Text(text))),
            list => self.parts(list, read_part),
        }
    }

    pub(super) fn parts(&mut self, list: Option<Json<'a>>, read_part: ReadPart<'a>) {
        for json in self.expect(list, Kind::Array).into_iter().flat_map(Json::items) {
            if self.expect(Some(json), Kind::Object).is_some() {
                let part = read_part(self, json);
                self.part(part);
            }
        }
    }

    /// The `wanted` members of an object. Any member that is not among those or the `others` goes unchecked.
    #[inline(always)]
    pub(super) fn members<const N: usize>(
        &mut self,
        object: Json<'a>,
        wanted: [&str; N],
        others: &[&str],
    ) -> [Option<Json<'a>>; N] {
        let mut found = [None; N];
        for (key, value) in object.entries().filter(|(_, value)| !value.is(Kind::Null)) {
            match wanted.iter().position(|wanted| *wanted == key) {
                Some(index) => found[index] = Some(value),
                None if others.contains(&key) => {}
                None => self.unknown_field(value),
            }
        }
        found
    }

    #[cold]
    pub(super) fn unknown_field(&mut self, value: Json<'a>) {
        self.request.unchecked.push(Unjudged { at: value, reason: "toolvet does not know this field".into() });
    }

    /// Whether the last thing to go unchecked is inside `object`.
    pub(super) fn found_unknown_in(&self, object: Json) -> bool {
        self.request.unchecked.last().is_some_and(|unknown| object.contains(unknown.at))
    }

    /// A part that its API's reader does not know. It may be a call or a result of another API.
    #[cold]
    pub(super) fn unknown_part(&mut self, json: Json<'a>) -> Part<'a> {
        if let Some(api) = detect::api_of_part(json).filter(|&api| !self.expects(api)) {
            self.request.history.foreign.push((json, api));
            return Part::new(json, PartKind::Other);
        }
        self.request.unchecked.push(Unjudged { at: json, reason: "toolvet does not know this kind of block".into() });
        Part { tag: json.field("type"), ..Part::new(json, PartKind::Unknown) }
    }

    #[cold]
    pub(super) fn unknown_turn(&mut self, json: Json<'a>) {
        self.unread_turn(json, "toolvet does not know this kind of item");
    }

    #[cold]
    pub(super) fn unread_turn(&mut self, json: Json<'a>, reason: &'static str) {
        self.request.unchecked.push(Unjudged { at: json, reason: reason.into() });
        self.turn(Turn::new(json, TurnKind::Unknown, Role::Other));
        self.part(Part::new(json, PartKind::Unknown));
    }

    /// Notes an entry of the conversation that is in another API's shape, and returns whether it is one.
    pub(super) fn foreign_turn(&mut self, own: Api, json: Json<'a>) -> bool {
        let api = detect::api_of_turn(json).filter(|&api| api != own);
        self.request.history.foreign.extend(api.map(|api| (json, api)));
        api.is_some()
    }
}

/// Whether an entry without a role is an item of some new type, and not a message or a part that has lost its way.
pub(super) fn is_unknown_item(entry: Json) -> bool {
    !entry.has("content") && !matches!(entry.text_of("type"), "" | "message" | "text")
}

/// `content`, if it is a list of parts that each have a `type`.
pub(super) fn tagged_parts(content: Option<Json>) -> Option<Json> {
    content.filter(|content| content.is(Kind::Array) && content.items().all(|part| part.has("type")))
}
