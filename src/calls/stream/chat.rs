//! Chat Completions: deltas that are merged by `index`, or by `id` where there is none.

use foldhash::HashMap;

use super::{Pending, index};
use crate::json::{Json, Kind};

pub(super) fn join(events: Json) -> Vec<Pending> {
    let mut calls: Vec<Pending> = Vec::new();
    let mut by_index: HashMap<Option<usize>, usize> = HashMap::default();
    let mut by_id: HashMap<&str, usize> = HashMap::default();
    let mut has_finished = false;
    // Further choices are other answers to the same request, not more calls of this one.
    let choices = events
        .items()
        .filter_map(|event| event.field("choices"))
        .flat_map(Json::items)
        .filter(|choice| index(*choice, "index") == 0);
    for choice in choices {
        let [delta, reason] = choice.fields(["delta", "finish_reason"]);
        for piece in delta.and_then(|delta| delta.field("tool_calls")).into_iter().flat_map(Json::items) {
            let [slot, id, function, custom] = piece.fields(["index", "id", "function", "custom"]);
            let (slot, id) = (slot.and_then(Json::number).map(|slot| slot as usize), id.filter(|id| !id.is_empty()));
            let [name, arguments, input] =
                function.or(custom).map_or([None; 3], |holder| holder.fields(["name", "arguments", "input"]));
            // Some providers give every call the index 0, and then a new id with a name starts a new call.
            let is_same_call = |&i: &usize| {
                id.is_none()
                    || calls[i].id.is_none()
                    || calls[i].id.as_deref() == id.and_then(Json::str)
                    || name.is_none_or(Json::is_empty)
            };
            let known = match (slot, id) {
                (None, Some(id)) => by_id.get(id.text()).copied(),
                _ => by_index.get(&slot).copied().filter(is_same_call),
            };
            let (new_name, text) = (name.map_or("", Json::text), arguments.map_or("", Json::text));
            let starts_again = |&i: &usize| {
                !new_name.is_empty() && (new_name != calls[i].name || text.starts_with('{')) && calls[i].is_complete()
            };
            // Without ids that differ, only a name after whole arguments shows a new call. The very same is a repeat.
            let again = known.filter(starts_again);
            if again.is_some_and(|i| id.is_some() && new_name == calls[i].name && text == calls[i].text) {
                continue;
            }
            let position = known.filter(|_| again.is_none()).unwrap_or_else(|| {
                calls.push(Pending { is_free_text: custom.is_some(), ..Pending::default() });
                calls.len() - 1
            });
            by_index.insert(slot, position);
            by_id.extend(id.map(|id| (id.text(), position)));
            let call = &mut calls[position];
            Pending::note(&mut call.id, id);
            Pending::note(&mut call.signature, piece.path("extra_content.google.thought_signature"));
            if call.name.is_empty() || (call.text.is_empty() && call.name != new_name) {
                call.name.push_str(new_name);
            }
            match arguments.or(input) {
                Some(whole) if whole.is(Kind::Object) => whole.write(&mut call.text),
                text => call.text.push_str(text.map_or("", Json::text)),
            }
        }
        has_finished |= reason.is_some_and(|reason| matches!(reason.text(), "tool_calls" | "stop" | "function_call"));
    }
    calls.iter_mut().for_each(|call| call.is_whole = has_finished.then_some(true));
    calls
}
