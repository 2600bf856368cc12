//! The edits that the history rules share. Each depends only on the turns up to the fault, so that a longer
//! conversation repairs its earlier part in the same way and prompt caches keep working.

use crate::model::{CallKind, Content, Message, Thinking};
use crate::rules::prelude::*;
use crate::text::names::{Alphabet, digest, with_digest};
use crate::wire::{Wire, set_at};

pub(super) fn user_text<'a>(wire: &dyn Wire, text: &'a str) -> Value<'a> {
    wire.write_user_turn(vec![wire.write_text(text.into())])
}

/// A turn in which the assistant says `text`.
pub(super) fn assistant_text<'a>(wire: &dyn Wire, text: impl Into<std::borrow::Cow<'a, str>>) -> Option<Value<'a>> {
    wire.write_message(&Message::new(Role::Assistant, vec![Content::text(text)])).ok()?.pop()
}

/// The words of the model's reasoning under a label, unless it has none.
pub(super) fn reasoning_as_text(thinking: Thinking) -> Option<String> {
    let words = thinking.paragraphs().collect::<Vec<_>>().join("\n");
    (!words.trim().is_empty()).then(|| format!("[Earlier reasoning]\n{words}"))
}

/// Moves the first turn's content to the body's system text, unless that is taken or no turn would be left.
pub(super) fn lift_prompt<'a>(cx: &Context<'_, 'a>) -> Option<[Edit<'a>; 2]> {
    let history = cx.native_history;
    let [first, _, ..] = &history.turns[..] else { return None };
    if history.system_field.is_some() || history.continues || cx.wire().layout().results_are_turns {
        return None;
    }
    Some([set_at(cx.body()?, cx.wire().turn_keys().system?, first.content?.into()), Edit::Remove(first.json)])
}

/// Removes `parts`, which are in document order, and each turn that they leave empty.
pub(super) fn remove<'a>(history: &History<'a>, parts: &[&Part<'a>]) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for group in parts.chunk_by(|a, b| a.turn == b.turn) {
        let turn = &history.turns[group[0].turn];
        if group.len() == turn.parts.len() {
            edits.push(Edit::Remove(turn.json));
        } else {
            edits.extend(group.iter().map(|part| Edit::Remove(part.json)));
        }
    }
    edits
}

/// Which ids a provider takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IdStyle {
    Any,
    NineCharacters,
}

/// Gives a call and its results an id that every provider takes, and that depends only on the old one.
pub(super) fn renumber<'a>(
    history: &History<'a>,
    wire: &dyn Wire,
    call: &ToolCall<'a>,
    style: IdStyle,
) -> Vec<Edit<'a>> {
    const OLDEST_LIMIT: usize = 40;
    // The provider looks a request for approval up by its id.
    if call.kind == CallKind::Approval {
        return Vec::new();
    }
    let old = call.id_text();
    let occurrence = history.link(call.part).occurrence;
    let new = if style == IdStyle::NineCharacters || (old.len() == 9 && Alphabet::with("").fault(old).is_none()) {
        digest(old, occurrence)
    } else {
        with_digest(&Alphabet::PLAIN.spell(old), old, occurrence, OLDEST_LIMIT)
    };
    let copies = wire.copies_of_id(history.turns[call.turn].json, call);
    let others = history.results_of(call).filter_map(|result| result.id).chain(copies);
    let ids = call.id.into_iter().chain(others.filter(|&id| Some(id) != call.id));
    ids.map(|id| Edit::replace(id, new.clone())).collect()
}
