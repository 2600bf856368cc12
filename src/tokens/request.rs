//! Estimates the conversation, part by part.

use super::{Weight, Weights};
use crate::json::{Json, Kind};
use crate::model::{Part, PartKind, Request, Role, ToolResult, Turn, TurnKind};

/// No model takes nearly as many, and a few of them still add up on every platform.
const MOST_TOKENS: f64 = 1e9;

/// Estimates one request for one model. The whole is exactly the sum of the parts, so a cut can be planned on them.
pub(crate) struct Estimator<'e, 'a> {
    pub(super) request: &'e Request<'a>,
    pub(super) weights: &'e Weights,
    count: Option<&'e dyn Fn(&str) -> usize>,
    last_prompt: Option<usize>,
}

pub(super) fn whole(tokens: f64) -> usize {
    tokens.min(MOST_TOKENS).round() as usize
}

fn sum(tokens: impl IntoIterator<Item = usize>) -> usize {
    tokens.into_iter().fold(0, usize::saturating_add)
}

impl<'e, 'a> Estimator<'e, 'a> {
    /// `count` is a real tokenizer, which then takes the place of the weights for text.
    pub fn new(request: &'e Request<'a>, weights: &'e Weights, count: Option<&'e dyn Fn(&str) -> usize>) -> Self {
        Self { request, weights, count, last_prompt: request.history.last_prompt() }
    }

    pub fn total(&self) -> usize {
        let turns = self.request.history.turns.iter().map(|turn| self.turn(turn));
        sum(turns.chain([self.system(), self.tools()]))
    }

    /// What the request itself costs, and the text that stands apart from its turns.
    pub fn system(&self) -> usize {
        let own = self.weights[Weight::Request] + self.bare_prompt().map_or(0.0, |text| self.message(text) as f64);
        sum([whole(own), self.parts(&self.request.history.system)])
    }

    /// A string in place of the list of turns.
    fn bare_prompt(&self) -> Option<&'a str> {
        self.request.root.field(self.request.api?.wire().history_key()?)?.str()
    }

    pub fn turn(&self, turn: &Turn) -> usize {
        let is_message = turn.kind == TurnKind::Message && turn.role != Role::Tool;
        let own = if is_message { self.weights[Weight::Message] } else { 0.0 };
        sum([whole(own), self.parts(self.request.history.parts_of(turn))])
    }

    /// A new message that holds only `text`.
    pub fn message(&self, text: &str) -> usize {
        sum([whole(self.weights[Weight::Message]), whole(self.text(text))])
    }

    fn parts(&self, parts: &[Part]) -> usize {
        sum(parts.iter().map(|part| self.part(part)))
    }

    pub fn part(&self, part: &Part) -> usize {
        let history = &self.request.history;
        let values = |values: &[Option<Json>]| values.iter().flatten().map(|&value| self.value(value)).sum::<f64>();
        let tokens = match part.kind {
            PartKind::Text(value) | PartKind::Refusal(value) | PartKind::Json(value) => self.value(value),
            PartKind::Media(kind) => self.media(kind, part.json),
            PartKind::Thinking(thinking) => {
                return whole(self.reasoning(part, thinking.paragraphs().map(|text| self.text(text)).sum()));
            }
            PartKind::Call(index) => {
                let call = &history.calls[index];
                self.weights[Weight::Call] + values(&[call.name, call.arguments.or(Some(call.holder))])
            }
            PartKind::Result(index) => {
                let content = self.content_of(&history.results[index]);
                return sum([whole(self.weights[Weight::Result]), content]);
            }
            PartKind::CachePoint | PartKind::StepStart | PartKind::Unsent => 0.0,
            _ => self.opaque(part.json),
        };
        whole(tokens + self.reasoning(part, 0.0))
    }

    /// What a result holds, without what any result costs.
    pub fn content_of(&self, result: &ToolResult) -> usize {
        let own = result.whole_content().map_or(0.0, |content| self.value(content));
        sum([whole(own), self.parts(self.request.history.parts_inside(result))])
    }

    /// The text may be only a summary of the reasoning that a signature holds.
    fn reasoning(&self, part: &Part, text: f64) -> f64 {
        let signed = part.signature.map_or(0.0, |signature| self.encrypted(signature.text()));
        let is_past = Some(part.turn) < self.last_prompt;
        text.max(signed) * if is_past { self.weights[Weight::PastReasoning] } else { 1.0 }
    }

    fn encrypted(&self, text: &str) -> f64 {
        self.weights[Weight::Signature] * text.len() as f64
    }

    /// A part that is not read any closer. The model does not see its base64 as text.
    fn opaque(&self, part: Json) -> f64 {
        const SHORTEST_BLOB: usize = 256;
        let is_blob = |text: &str| text.len() >= SHORTEST_BLOB && text.bytes().all(|byte| byte.is_ascii_graphic());
        let strings = std::iter::once(part).chain(part.descendants()).filter_map(Json::str);
        strings.map(|text| if is_blob(text) { self.encrypted(text) } else { self.text(text) }).sum()
    }

    /// A string, or the JSON of any other value.
    pub(super) fn value(&self, value: Json) -> f64 {
        if value.is(Kind::String) { self.text(value.text()) } else { self.text(&value.to_string()) }
    }

    pub fn text(&self, text: &str) -> f64 {
        match self.count {
            Some(count) if !text.is_empty() => count(text) as f64,
            _ => super::text::estimate(text, self.weights),
        }
    }
}
