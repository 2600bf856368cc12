//! Pairing where calls have ids. A result answers the latest call with its id, so ids may be reused from turn to turn.

use std::collections::VecDeque;

use foldhash::{HashMap, HashMapExt};

use super::{Link, join};
use crate::json::is_same_name;
use crate::model::{CallKind, History, PartKind, ToolCall, ToolResult};

/// What has been seen of one id. Each number is the index of a part.
#[derive(Default)]
struct SameId {
    /// The call that the next result answers.
    open: Option<usize>,
    /// More open calls of the same turn, which wait behind it.
    waiting: VecDeque<usize>,
    last_call: Option<usize>,
    last_result: Option<usize>,
}

pub(super) fn pair(history: &History, links: &mut [Link]) {
    let mut indexes: HashMap<&str, usize> = HashMap::with_capacity(history.calls.len());
    let mut ids: Vec<SameId> = Vec::with_capacity(history.calls.len());
    let mut latest = None;
    let mut is_ambiguous = false;
    for (index, part) in history.parts.iter().enumerate() {
        let Some(id) = history.id_of(part).and_then(|id| id.str()) else { continue };
        let known = match latest {
            // A result mostly comes right after its call, and then its id need not be hashed again.
            Some((latest_id, known)) if is_same_name(id, latest_id) => known,
            _ => *indexes.entry(id).or_insert(ids.len()),
        };
        if known == ids.len() {
            ids.push(SameId::default());
        }
        latest = Some((id, known));
        let same = &mut ids[known];
        if matches!(part.kind, PartKind::Call(_) | PartKind::HostedCall(_)) {
            same.add_call(history, links, index);
            is_ambiguous |= !same.waiting.is_empty();
        } else {
            same.add_result(history, links, index);
        }
    }
    if is_ambiguous {
        correct_by_name(history, links);
    }
    for same in &ids {
        same.accept_early_result(links);
    }
    pair_legacy_calls(history, links);
}

impl SameId {
    fn add_call(&mut self, history: &History, links: &mut [Link], call: usize) {
        let earlier = self.last_call.replace(call);
        if let Some(earlier) = earlier {
            links[call].repeats = Some(earlier);
            links[call].occurrence = links[earlier].occurrence + 1;
        }
        let is_in_same_turn = |earlier: usize| history.same_run(history.parts[earlier].turn, history.parts[call].turn);
        if self.open.is_some() && earlier.is_some_and(is_in_same_turn) {
            self.waiting.push_back(call);
        } else {
            self.open = Some(call);
            self.waiting.clear();
        }
    }

    fn add_result(&mut self, history: &History, links: &mut [Link], result: usize) {
        let earlier = self.last_result.replace(result);
        let is_running = |&earlier: &usize| {
            history.as_result(&history.parts[earlier]).is_some_and(|earlier| earlier.running.is_some())
        };
        if let Some(call) = self.open {
            self.open = self.waiting.pop_front();
            join(links, call, result);
        } else if let Some(running) = earlier.filter(is_running) {
            links[running].follow_up = Some(result);
            links[result].partner = links[running].partner;
        } else if self.last_call.is_some() {
            links[result].repeats = earlier;
        }
    }

    /// A result that came before its call counts only if no later one answered the call.
    fn accept_early_result(&self, links: &mut [Link]) {
        if let (Some(call), Some(result)) = (self.open, self.last_result)
            && links[result].partner.is_none()
            && links[result].repeats.is_none()
        {
            join(links, call, result);
        }
    }
}

/// Calls of one turn that share an id have been paired in order. If that gave results to calls of other tools than
/// they name, and each of those results has a call of its own tool among them, the names decide.
fn correct_by_name(history: &History, links: &mut [Link]) {
    let mut crossed: Vec<(&ToolCall, &ToolResult)> = Vec::new();
    for call in history.calls() {
        if let Some(result) = links[call.part].partner.and_then(|result| history.as_result(&history.parts[result]))
            && result.name.is_some_and(|name| name.text() != call.name_text())
        {
            crossed.push((call, result));
        }
    }
    let mut calls_by_name: HashMap<_, VecDeque<usize>> = HashMap::new();
    for (call, _) in &crossed {
        calls_by_name.entry((call.turn, call.id_text(), call.name_text())).or_default().push_back(call.part);
    }
    let mut corrected = Vec::new();
    for (wrong_call, result) in &crossed {
        let calls = calls_by_name.get_mut(&(wrong_call.turn, wrong_call.id_text(), result.name_text()));
        let Some(call) = calls.and_then(VecDeque::pop_front) else { return };
        corrected.push((call, result.part));
    }
    for (call, result) in corrected {
        join(links, call, result);
    }
}

/// Chat's `function` message has no id, and answers the latest `function_call` of its name.
fn pair_legacy_calls(history: &History, links: &mut [Link]) {
    for result in history.results().filter(|result| result.kind == CallKind::Legacy) {
        let earlier_calls = &history.calls[..history.calls.partition_point(|call| call.part < result.part)];
        if let Some(call) = earlier_calls.last()
            && call.kind == CallKind::Legacy
            && call.name_text() == result.name_text()
            && links[call.part].partner.is_none()
        {
            join(links, call.part, result.part);
        }
    }
}
