//! Weighs what could go from one request, and writes the edits for a cut.

use std::ops::Range;

use super::exchange::{Exchange, Removal, exchanges, stands_alone};
use super::grid::{Cut, Gain, Sizes};
use super::{Keep, TrimChange, TrimKind, shorten};
use crate::history::TokenEstimate;
use crate::json::{Edit, Kind, Value};
use crate::model::{Content, History, Message, Part, Request, Role, ToolResult};
use crate::text::plural;
use crate::tokens::Estimator;
use crate::wire::{ResultForm, Wire};

/// What the assistant says in place of turns that are gone, where the next speaker would otherwise be the user again.
const NOTE: &str = "[Earlier turns were removed to save space.]";

/// What becomes of the model's signed reasoning when anything is cut.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reasoning {
    StaysWithItsCall,
    /// It is valid only behind an unchanged prefix, so all of it goes.
    IsBoundToPrefix,
}

/// A result that is worth shortening.
struct Shortening<'p, 'a> {
    result: &'p ToolResult<'a>,
    text: String,
    gain: usize,
}

pub(super) struct Plan<'p, 'a> {
    history: &'p History<'a>,
    wire: &'static dyn Wire,
    estimator: &'p Estimator<'p, 'a>,
    /// Of each turn, as it was given.
    tokens: &'p [usize],
    exchanges: Vec<Exchange>,
    /// In the order of their turns.
    shortenings: Vec<Shortening<'p, 'a>>,
    bound_reasoning: Vec<&'p Part<'a>>,
    note_tokens: usize,
}

/// The edits of a cut, and what to tell the caller of them.
#[derive(Default)]
pub(super) struct Cutting<'a> {
    pub edits: Vec<Edit<'a>>,
    pub changes: Vec<TrimChange>,
}

impl<'p, 'a> Plan<'p, 'a> {
    pub fn new(
        request: &'p Request<'a>,
        wire: &'static dyn Wire,
        estimator: &'p Estimator<'p, 'a>,
        tokens: &'p [usize],
        keep: &Keep,
        reasoning: Reasoning,
    ) -> Self {
        let history = &request.history;
        let mut is_pinned = vec![false; history.turns.len()];
        keep.turns.iter().for_each(|&turn| is_pinned[turn] = true);
        let shortening = |result: &'p ToolResult<'a>| {
            // The SDK checks such an output against its tool's schema, and hands it to the tool's own code.
            if wire.layout().results_are_in_calls && !result.content?.is(Kind::String) {
                return None;
            }
            let text = shorten::short_text(history, result)?;
            let short_tokens = match wire.turn_keys().result_form {
                ResultForm::Object(_) => estimator.text(&shorten::short_content(wire, result, text.clone()).to_json()),
                _ => estimator.text(&text),
            };
            let gain = estimator.content_of(result).checked_sub(short_tokens.round() as usize)?;
            (gain > 0).then_some(Shortening { result, text, gain })
        };
        let free = history.results().filter(|result| !is_pinned[result.turn] && !keep.has_tool_of(history, result));
        let bound_reasoning = match reasoning {
            Reasoning::IsBoundToPrefix => history.parts.iter().filter(|part| part.is_signed_thinking()).collect(),
            Reasoning::StaysWithItsCall => Vec::new(),
        };
        Self {
            history,
            wire,
            estimator,
            tokens,
            exchanges: exchanges(request, keep),
            shortenings: free.filter_map(shortening).collect(),
            bound_reasoning,
            note_tokens: estimator.message(NOTE),
        }
    }

    /// The sizes once bound reasoning is gone.
    pub fn sizes(&self, estimate: &TokenEstimate) -> Sizes {
        let mut tokens = self.tokens.to_vec();
        for parts in self.bound_reasoning.chunk_by(|a, b| a.turn == b.turn) {
            let turn = parts[0].turn;
            tokens[turn] = if self.is_all_of_turn(parts) { self.note_tokens } else { tokens[turn] - self.weigh(parts) };
        }
        let mut ends = vec![estimate.system + estimate.tools];
        for turn_tokens in &tokens {
            ends.push(ends[ends.len() - 1] + turn_tokens);
        }
        let gain = |exchange: &Exchange| {
            let by_shortening = self.shortenings_in(exchange).iter().map(|shortening| shortening.gain).sum();
            let whole: usize = self.removable(exchange).map(|turn| tokens[turn]).sum();
            let note = if matches!(exchange.removal, Removal::LeavesNote) { self.note_tokens } else { 0 };
            let by_removing = whole.saturating_sub(by_shortening + note);
            Gain { end: ends[exchange.turns.end], by_shortening, by_removing }
        };
        let is_old = |exchange: &&Exchange| exchange.turns.end < tokens.len();
        Sizes {
            opening: ends[self.exchanges.first().map_or(0, |first| first.turns.start)],
            total: ends[tokens.len()],
            gains: self.exchanges.iter().filter(is_old).map(gain).collect(),
        }
    }

    pub fn cutting(&self, sizes: &Sizes, cut: Cut) -> Cutting<'a> {
        let mut cutting = Cutting::default();
        let mut is_removed = vec![false; self.tokens.len()];
        let candidates = self.exchanges.iter().zip(&sizes.gains).take(cut.removed);
        for (exchange, _) in candidates.filter(|(_, gain)| gain.by_removing > 0) {
            self.removable(exchange).for_each(|turn| is_removed[turn] = true);
            if let (Removal::LeavesNote, Some(note)) = (&exchange.removal, self.note()) {
                cutting.edits.push(Edit::before(self.history.turns[exchange.turns.start].json, note));
            }
        }
        let mut start = 0;
        for run in is_removed.chunk_by(|a, b| a == b) {
            if run[0] {
                self.remove(start..start + run.len(), &mut cutting);
            }
            start += run.len();
        }
        let shortenings = self.exchanges[..cut.shortened].iter().flat_map(|exchange| self.shortenings_in(exchange));
        for shortening in shortenings.filter(|shortening| !is_removed[shortening.result.turn]) {
            self.shorten(shortening, &mut cutting);
        }
        for parts in self.bound_reasoning.chunk_by(|a, b| a.turn == b.turn).filter(|parts| !is_removed[parts[0].turn]) {
            self.remove_reasoning(parts, &mut cutting);
        }
        cutting.changes.sort_by_key(|change| change.start);
        cutting
    }

    /// The turns that go when `exchange` is removed.
    fn removable(&self, exchange: &Exchange) -> impl Iterator<Item = usize> {
        let prompt = if let Removal::WithPrompt(prompt) = &exchange.removal { Some(prompt.clone()) } else { None };
        let own = (!matches!(exchange.removal, Removal::Never)).then(|| exchange.turns.clone());
        prompt.into_iter().chain(own).flatten().filter(|&turn| !stands_alone(&self.history.turns[turn]))
    }

    fn shortenings_in(&self, exchange: &Exchange) -> &[Shortening<'p, 'a>] {
        let before = |turn: usize| self.shortenings.partition_point(|shortening| shortening.result.turn < turn);
        &self.shortenings[before(exchange.turns.start)..before(exchange.turns.end)]
    }

    fn weigh(&self, parts: &[&Part]) -> usize {
        parts.iter().map(|part| self.estimator.part(part)).sum()
    }

    fn is_all_of_turn(&self, parts: &[&Part]) -> bool {
        parts.len() == self.history.turns[parts[0].turn].parts.len()
    }

    fn note(&self) -> Option<Value<'a>> {
        self.wire.write_message(&Message::new(Role::Assistant, vec![Content::text(NOTE)])).ok()?.pop()
    }

    fn remove(&self, turns: Range<usize>, cutting: &mut Cutting<'a>) {
        let removed = &self.history.turns[turns.clone()];
        cutting.edits.extend(removed.iter().map(|turn| Edit::Remove(turn.json)));
        let parts = self.history.parts_in(turns.clone());
        let calls = parts.iter().filter(|part| self.history.as_call(part).is_some()).count();
        let mut message = format!("removed {} {}", turns.len(), plural(turns.len(), "turn", "turns"));
        if calls > 0 {
            message += &format!(" with {calls} {}", plural(calls, "call", "calls"));
        }
        cutting.changes.push(TrimChange {
            kind: TrimKind::Removed,
            message,
            pointer: removed[0].json.pointer(),
            start: turns.start,
            end: turns.end,
            tokens: self.tokens[turns].iter().sum(),
        });
    }

    fn shorten(&self, &Shortening { result, ref text, gain }: &Shortening<'p, 'a>, cutting: &mut Cutting<'a>) {
        cutting.edits.extend(shorten::edits(self.wire, result, text.clone()));
        let message = match super::tool_of(self.history, result) {
            Some(name) => format!("shortened the result of {}", crate::text::quote(name)),
            None => "shortened a result".to_owned(),
        };
        cutting.changes.push(TrimChange {
            kind: TrimKind::Shortened,
            message,
            pointer: result.json.pointer(),
            start: result.turn,
            end: result.turn + 1,
            tokens: gain,
        });
    }

    fn remove_reasoning(&self, parts: &[&Part<'a>], cutting: &mut Cutting<'a>) {
        let turn = parts[0].turn;
        if self.is_all_of_turn(parts)
            && let Some(note) = self.note()
        {
            cutting.edits.push(Edit::Replace(self.history.turns[turn].json, note));
        } else {
            cutting.edits.extend(parts.iter().map(|part| Edit::Remove(part.json)));
        }
        cutting.changes.push(TrimChange {
            kind: TrimKind::Reasoning,
            message: "removed thinking that is valid only in the whole conversation".to_owned(),
            pointer: parts[0].json.pointer(),
            start: turn,
            end: turn + 1,
            tokens: self.weigh(parts),
        });
    }
}
