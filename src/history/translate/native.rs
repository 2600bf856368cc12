//! Retells in words what only one API can hold, such as the work of a hosted tool.

use super::LossKind;
use super::calls::Answer;
use super::lowering::Lowering;
use super::media::identity;
use crate::RuleId;
use crate::json::{Json, Kind, Value};
use crate::model::{BlockKind, Content, ContentKind, Part, Role, ToolResult, tool_name};
use crate::text::fence::{Fence, Producer};
use crate::text::quote;
use crate::wire::portable::{MemberUse, Purport};

/// From this length on, a string of nothing but base64 is taken for a file.
const SHORTEST_FILE: usize = 256;

/// `content` between two lines that mark it as a tool's output. Words in a row become one piece.
pub(super) fn fenced<'a>(producer: Producer, content: Vec<Content<'a>>) -> Vec<Content<'a>> {
    let as_words = |piece: Content<'a>| match piece.kind {
        ContentKind::Json(value) => Content::text(value.to_json()),
        _ => piece,
    };
    let content: Vec<Content> = content.into_iter().map(as_words).collect();
    let texts = content.iter().filter_map(|piece| match &piece.kind {
        ContentKind::Text(text) => Some(&**text),
        ContentKind::Media(media) => Some(identity(media)),
        _ => None,
    });
    let Fence { opening, closing } = Fence::new(producer, &texts.collect::<Vec<_>>());
    let mut pieces = vec![Content::text(opening)];
    for piece in content.into_iter().chain([Content::text(closing)]) {
        match (pieces.last_mut().map(|last| &mut last.kind), &piece.kind) {
            (Some(ContentKind::Text(before)), ContentKind::Text(text)) => before.to_mut().extend(["\n", text]),
            _ => pieces.push(piece),
        }
    }
    pieces
}

impl<'a> Lowering<'a> {
    /// What becomes of a part that is neither a call nor a result, if anything does.
    pub fn lower_native(&mut self, role: Role, kind: BlockKind, json: Json<'a>) -> Option<ContentKind<'a>> {
        let (kind, message) = match (self.route.source_api.portable().purport(json), kind) {
            (Some(Purport::Words(words)), _) => return Some(ContentKind::Text(words)),
            (Some(Purport::Media(media)), _) => return Some(self.lower_media(role, media, json)),
            (Some(Purport::Record), _) => {
                self.note(RuleId::ForeignBuiltIn, json, "keep it as the text of its JSON");
                let text = self.readable(json).to_json();
                let text = if role == Role::Tool { text } else { Fence::around(Producer::default(), &text) };
                return Some(ContentKind::Text(text.into()));
            }
            (Some(Purport::ToolAddition), _) => {
                self.note(RuleId::ForeignBuiltIn, json, "declare its tools from the start");
                return None;
            }
            (None, BlockKind::Thinking) => {
                self.lose_reasoning(json);
                return None;
            }
            (Some(Purport::Steering), _) => (LossKind::Setting, "only its own provider acts on this part"),
            (Some(Purport::ToolRemoval), _) => (LossKind::Tool, "the target cannot withdraw a tool on the way"),
            (Some(Purport::StoredFile), _) => (LossKind::Media, "the file is stored with another provider"),
            (None, BlockKind::Media) => (LossKind::Media, "toolvet cannot read this attachment"),
            (None, _) => (LossKind::Content, "only its own provider can read this part"),
        };
        self.lose(kind, json, message);
        None
    }

    /// Keeps a call that the target has no shape for as words.
    pub fn retell_call(&mut self, part: &Part<'a>, into: &mut Vec<Content<'a>>) {
        let history = &self.request.history;
        let arguments = self.readable(history.payload_of(part).unwrap_or(part.json));
        let arguments = if let Value::String(text) = arguments { text } else { arguments.to_json().into() };
        let tool = history.name_of(part).or(part.tag).map_or("a tool".into(), |name| quote(tool_name(name)));
        self.note(RuleId::ForeignBuiltIn, part.json, "keep the call as text");
        into.push(Content::text(format!("[Call to {tool}: {arguments}]")));
    }

    /// Keeps what a hosted tool did or found as words.
    pub fn retell_record(&mut self, part: &Part<'a>, into: &mut Vec<Content<'a>>) {
        let history = &self.request.history;
        let text = self.readable(history.payload_of(part).unwrap_or(part.json)).to_json();
        let producer = Producer { tool: part.tag.or(history.name_of(part)).map(tool_name), ..Producer::default() };
        self.note(RuleId::ForeignBuiltIn, part.json, "keep the tool's work as text, marked as a tool's output");
        into.push(Content::text(Fence::around(producer, &text)));
    }

    /// Keeps a result as ordinary content, because it has no call or its call has become words.
    pub fn retell_result(
        &mut self,
        role: Role,
        result: &ToolResult<'a>,
        mut piece: Content<'a>,
        into: &mut Vec<Content<'a>>,
    ) {
        let call = self.request.history.call_of(result);
        let Answer { content: inside, failed } = self.read_answer(result, &mut piece);
        let mut content = Vec::with_capacity(inside.len());
        for inner in inside {
            self.lower_piece(role, inner, result.json, &mut content);
        }
        let tool = result.name.or(call.and_then(|call| call.name)).map(tool_name);
        let rule = if call.is_some() { RuleId::ForeignBuiltIn } else { RuleId::OrphanResult };
        self.note(rule, result.json, "keep the result as text, marked as a tool's output");
        into.extend(fenced(Producer { tool, call_id: result.id.map(Json::text), failed }, content));
    }

    /// A value without what no other model could read: what is encrypted, and files.
    fn readable(&mut self, json: Json<'a>) -> Value<'a> {
        match json.kind() {
            Kind::Array => Value::list(json.items().map(|item| self.readable(item))),
            Kind::Object => {
                let mut members = Vec::with_capacity(json.count());
                for (key, value) in json.entries() {
                    if MemberUse::is_sealed(key, value) {
                        self.lose(LossKind::Reasoning, value, "only its own provider can read this value");
                    } else {
                        members.push((key.into(), self.readable(value)));
                    }
                }
                Value::Object(members)
            }
            Kind::String if is_file(json.text()) => {
                self.lose(LossKind::Media, json, "a file in a hosted tool's work cannot be passed on");
                "[a file]".into()
            }
            Kind::String => json.text().into(),
            _ => json.into(),
        }
    }
}

fn is_file(text: &str) -> bool {
    let data = text.strip_prefix("data:").and_then(|url| url.split_once(";base64,")).map_or(text, |(_, data)| data);
    data.len() >= SHORTEST_FILE && data.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/-_=".contains(&byte))
}
