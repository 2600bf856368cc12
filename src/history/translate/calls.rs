//! Calls and their results. A result goes with the call that it was paired with, wherever it stood.

use std::borrow::Cow;

use super::lowering::Lowering;
use super::native::fenced;
use super::turns::Pieces;
use crate::RuleId;
use crate::calls::Binding;
use crate::json::{Document, Json, Kind, Scratch, Value, object};
use crate::model::{
    Arguments, CallContent, CallKind, Content, ContentKind, Message, Placement, ResultContent, Role, ToolCall,
    ToolKind, ToolResult,
};
use crate::text::fence::Producer;
use crate::text::names::{digest, with_digest};
use crate::wire::{ContentReader, ResultForm};

/// The least limit that a provider of any length of id has had.
const LONGEST_NEW_ID: usize = 40;

/// The property for text that has to be sent as an object. It is the one that `convert` gives a custom tool.
const TEXT_KEY: &str = "input";

/// What the assistant says in one run of turns.
#[derive(Default)]
pub(super) struct Round<'a> {
    content: Vec<Content<'a>>,
    calls: Vec<SentCall<'a>>,
}

struct SentCall<'a> {
    source: &'a ToolCall<'a>,
    kind: CallKind,
    id: Cow<'a, str>,
    name: &'a str,
}

/// What a result holds.
pub(super) struct Answer<'a> {
    pub content: Vec<Content<'a>>,
    pub failed: bool,
}

impl<'a> Lowering<'a> {
    /// For each part, whether it is the result of a call that stays a call.
    pub fn find_answers(&self, pieces: &Pieces<'a>) -> Vec<bool> {
        let history = &self.request.history;
        let mut answers = vec![false; pieces.len()];
        for call in history.calls().filter(|call| history.turns[call.turn].role == Role::Assistant) {
            if let (Some(Content { kind: ContentKind::Call(_), .. }), Some(result)) =
                (&pieces[call.part], history.result_of(call))
            {
                answers[result.part] = true;
            }
        }
        answers
    }

    pub fn add_to_round(&mut self, part: usize, piece: Content<'a>, round: &mut Round<'a>) {
        let history = &self.request.history;
        let (ContentKind::Call(call), Some(source)) = (&piece.kind, history.as_call(&history.parts[part])) else {
            return self.lower_part(Role::Assistant, part, piece, &mut round.content);
        };
        let tools = self.tools;
        let tool = tools.find(source.namespace.map(Json::text), source.name_text());
        let is_custom = tool.is_some_and(|tool| tool.kind == ToolKind::Custom);
        let sent = SentCall {
            source,
            kind: if is_custom { CallKind::Custom } else { CallKind::Function },
            id: self.new_id(source),
            name: tool.map_or(source.name_text(), |tool| &tool.name),
        };
        let arguments = match tool.and_then(|tool| tool.encoder.as_ref()) {
            _ if is_custom => call.arguments.clone(),
            _ if call.kind == CallKind::Custom => Arguments::Object(object! { TEXT_KEY => call.arguments.to_text() }),
            None if is_blank(&call.arguments) => Arguments::Object(object! {}),
            Some(encoder) => encode(encoder, &call.arguments).unwrap_or_else(|| self.fit_arguments(source, call)),
            None => self.fit_arguments(source, call),
        };
        let call = CallContent { kind: sent.kind, id: Some(sent.id.clone()), name: sent.name.into(), arguments };
        let mut lowered = self.finish(Role::Assistant, ContentKind::Call(call), &piece, source.json);
        if round.calls.is_empty() {
            lowered.proof = lowered.proof.or(self.placeholder);
        }
        round.content.push(lowered);
        round.calls.push(sent);
    }

    /// The call's own id if it has one that is still free. Which characters the target takes is for its rules to say.
    fn new_id(&mut self, call: &ToolCall<'a>) -> Cow<'a, str> {
        let mut id = match call.id_text() {
            "" => format!("call_{}", digest(call.name_text(), self.call_ids.len())).into(),
            own => Cow::Borrowed(own),
        };
        while !self.call_ids.insert(id.clone()) {
            id = with_digest(&id, &id, self.call_ids.len(), LONGEST_NEW_ID).into();
        }
        id
    }

    fn fit_arguments(&mut self, source: &ToolCall, call: &CallContent<'a>) -> Arguments<'a> {
        if self.route.wire.layout().arguments_are_text {
            return call.arguments.clone();
        }
        Arguments::Object(call.arguments.to_object().unwrap_or_else(|| {
            let message = format!("send the arguments, which are not a JSON object, as the text of `{TEXT_KEY}`");
            self.note(RuleId::InvalidArguments, source.arguments.unwrap_or(source.json), message);
            object! { TEXT_KEY => call.arguments.to_text() }
        }))
    }

    /// Adds the round's message, one with its results, and one with the attachments that those cannot hold.
    pub fn close_round(&mut self, round: &mut Round<'a>, pieces: &mut Pieces<'a>, messages: &mut Vec<Message<'a>>) {
        if round.content.is_empty() {
            return;
        }
        messages.push(Message::new(Role::Assistant, std::mem::take(&mut round.content)));
        let history = &self.request.history;
        let mut results = Vec::with_capacity(round.calls.len());
        let mut attachments = Vec::new();
        for call in round.calls.drain(..) {
            let Some(result) = history.result_of(call.source) else { continue };
            let Some(piece) = pieces[result.part].take() else { continue };
            if matches!(history.link(result.part).placement, Placement::Early | Placement::Late) {
                self.note(RuleId::MisplacedResult, result.json, "move the result right after its call");
            }
            results.push(self.lower_result(call, result, piece, &mut attachments));
        }
        for content in [results, attachments].into_iter().filter(|content| !content.is_empty()) {
            messages.push(Message::new(Role::User, content));
        }
    }

    fn lower_result(
        &mut self,
        call: SentCall<'a>,
        result: &ToolResult<'a>,
        mut piece: Content<'a>,
        attachments: &mut Vec<Content<'a>>,
    ) -> Content<'a> {
        let Answer { content: inside, failed } = self.read_answer(result, &mut piece);
        // What else is in a part that it shares with its call has been listed already.
        piece.origin.take_if(|_| result.json == call.source.json);
        let mut content = Vec::with_capacity(inside.len());
        let mut moved = Vec::new();
        for mut inner in inside {
            // The marker of a piece inside covers little less than one on the whole result.
            piece.cache = piece.cache.or(inner.cache.take());
            self.lower_piece(Role::Tool, inner, result.json, &mut content);
        }
        moved.extend(content.extract_if(.., |inner| {
            matches!(&inner.kind, ContentKind::Media(media) if !self.route.portable.takes_media(Role::Tool, media))
        }));
        if !moved.is_empty() {
            self.note(RuleId::UnsupportedResultPart, result.json, "move the media into a user turn");
            content.push(Content::text("[The tool's attachments follow.]"));
            attachments.extend(fenced(Producer { tool: Some(call.name), call_id: Some(&call.id), failed }, moved));
        }
        if let Some(last) = content.last_mut()
            && self.takes_markers()
            && self.route.portable.takes_marker(Role::Tool, &last.kind)
        {
            last.cache = piece.cache.take();
        }
        let lowered =
            ResultContent { kind: call.kind, id: Some(call.id), name: Some(call.name.into()), content, failed };
        self.finish(Role::User, ContentKind::Result(lowered), &piece, result.json)
    }

    /// Takes what a result holds out of its piece, without the object that its format may have put around it.
    pub fn read_answer(&self, result: &ToolResult<'a>, piece: &mut Content<'a>) -> Answer<'a> {
        let reader = ContentReader { api: self.route.source_api, history: &self.request.history };
        let content = match &mut piece.kind {
            ContentKind::Result(read) => std::mem::take(&mut read.content),
            _ => reader.result_content(result),
        };
        let mut answer = Answer { content, failed: result.failed() };
        let ResultForm::Object(output_key) = self.route.source.turn_keys().result_form else { return answer };
        let Some((key, value)) = result.whole_content().filter(|it| it.count() == 1).and_then(|it| it.entries().next())
        else {
            return answer;
        };
        let error_key = self.route.source_api.portable().capacity().error_key;
        answer.failed |= Some(key) == error_key && !value.is_empty() && !value.is(Kind::Boolean);
        if let Some(whole) = answer.content.first_mut()
            && (key == output_key || answer.failed)
        {
            *whole = value.str().map_or_else(|| ContentKind::Json(value.into()).into(), Content::text);
        }
        answer
    }
}

/// Whether the arguments are what some models write for none.
fn is_blank(arguments: &Arguments) -> bool {
    matches!(arguments, Arguments::Text(text) if matches!(text.trim_ascii(), "" | "null"))
}

/// The arguments in the shape of the converted schema, unless they are not JSON.
fn encode<'a>(encoder: &Binding, arguments: &Arguments<'a>) -> Option<Arguments<'a>> {
    let text = arguments.to_text();
    let mut scratch = Scratch::default();
    let document = Document::parse(if is_blank(arguments) { "{}" } else { &text }, &mut scratch).ok()?;
    let encoded = encoder.write(document.root());
    encoded.starts_with('{').then_some(Arguments::Object(Value::Parsed(encoded)))
}
