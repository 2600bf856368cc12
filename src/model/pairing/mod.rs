//! Joins each result to its call, and says where it stands. Which placements a provider takes is for the rules.

mod by_id;
mod by_position;

use super::{History, Layout, Role, Turn, TurnKind};

/// Where a result stands, relative to its call.
#[derive(Debug, enumset::EnumSetType)]
pub(crate) enum Placement {
    /// Right after the turn that made the call.
    InPlace,
    /// In the turn that answers the call, but after text or media.
    BehindContent,
    /// In a second user turn in a row.
    Split,
    /// After the conversation has moved on.
    Late,
    /// Before its call.
    Early,
}

/// How one part is tied to others. Each number is an index in [`History::parts`].
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// For a call, its first result. For a result, its call.
    pub partner: Option<usize>,
    /// For a result that leaves its call running, the next result of that call.
    pub follow_up: Option<usize>,
    /// For a call, the last call that had its id. For a result, the last such result.
    pub repeats: Option<usize>,
    /// For a call, how many earlier calls have its id.
    pub occurrence: usize,
    /// For a result with a call, where it stands.
    pub placement: Placement,
}

const UNLINKED: Link =
    Link { partner: None, follow_up: None, repeats: None, occurrence: 0, placement: Placement::InPlace };

/// What is known of a history beyond its parts.
#[derive(Default)]
pub(crate) struct Pairing {
    /// One for each part.
    pub(super) links: Vec<Link>,
    /// For each turn, the index just past the run of turns that the API reads as one with it.
    pub(super) run_ends: Vec<usize>,
}

impl History<'_> {
    pub fn pair(&mut self, layout: Layout) {
        self.pairing.run_ends = run_ends(&self.turns, layout);
        let mut links = vec![UNLINKED; self.parts.len()];
        if layout.ids_are_optional {
            by_position::pair(self, layout, &mut links);
        } else {
            by_id::pair(self, &mut links);
        }
        if layout.results_are_in_calls {
            pair_halves(self, &mut links);
        } else {
            place(self, layout, &mut links);
        }
        self.pairing.links = links;
    }
}

fn join(links: &mut [Link], call: usize, result: usize) {
    links[call].partner = Some(result);
    links[result].partner = Some(call);
}

/// Each result answers the call in its own part, whichever other calls have the same id.
fn pair_halves(history: &History, links: &mut [Link]) {
    for call in history.calls() {
        links[call.part].partner = None;
    }
    for result in history.results() {
        links[result.part] = UNLINKED;
        join(links, result.part - 1, result.part);
    }
}

/// An unknown turn belongs to the run before it, so that it parts nothing that belongs together.
fn run_ends(turns: &[Turn], layout: Layout) -> Vec<usize> {
    let mut ends = Vec::with_capacity(turns.len());
    let mut speaker = None;
    for (index, turn) in turns.iter().enumerate().filter(|(_, turn)| turn.kind != TurnKind::Unknown) {
        let continues_run = speaker == Some(turn.role) && (layout.merges_turns || turn.role == Role::Tool);
        if !continues_run {
            ends.resize(index, index);
        }
        speaker = Some(turn.role);
    }
    ends.resize(turns.len(), turns.len());
    ends
}

fn place(history: &History, layout: Layout, links: &mut [Link]) {
    let mut last_turn_with_content = None;
    for (index, part) in history.parts.iter().enumerate() {
        if part.is_content() {
            last_turn_with_content = Some(part.turn);
        }
        let Some(call) = links[index].partner else { continue };
        // A follow-up may come at any time.
        if !part.is_result() || links[call].partner != Some(index) {
            continue;
        }
        let may_come_late = history.as_call(&history.parts[call]).is_some_and(|call| call.may_stay_open);
        let answering_turn = history.run_end(history.parts[call].turn);
        let is_in_answering_run = answering_turn < history.turns.len()
            && history.same_run(answering_turn, part.turn)
            && !matches!(history.turns[part.turn].role, Role::Assistant | Role::System);
        links[index].placement = if index < call {
            Placement::Early
        } else if may_come_late {
            Placement::InPlace
        } else if !is_in_answering_run {
            Placement::Late
        } else if layout.results_are_turns {
            Placement::InPlace
        } else if part.turn > answering_turn && layout.splits_matter {
            Placement::Split
        } else if last_turn_with_content >= Some(answering_turn) {
            Placement::BehindContent
        } else {
            Placement::InPlace
        };
    }
}
