//! Responses: items that are added, filled by deltas, and done.

use foldhash::HashMap;

use super::{Pending, index};
use crate::json::{Json, Kind};

pub(super) fn join(events: Json) -> Vec<Pending> {
    let mut calls: Vec<Pending> = Vec::new();
    let mut by_index: HashMap<usize, usize> = HashMap::default();
    let mut by_item: HashMap<&str, usize> = HashMap::default();
    let mut by_both: HashMap<(Option<usize>, &str), usize> = HashMap::default();
    // The call that was done last, if it had no status and nothing has followed it.
    let mut unconfirmed = None;
    for event in events.items() {
        let [kind, item, item_id, delta, arguments, input] =
            event.fields(["type", "item", "item_id", "delta", "arguments", "input"]);
        let (kind, item_id) =
            (kind.map_or("", Json::text), item_id.or(item.and_then(|item| item.field("id"))).map_or("", Json::text));
        let slot = event.has("output_index").then(|| index(event, "output_index"));
        // Some gateways repeat the index, and others change the id with every event.
        let known = by_both
            .get(&(slot, item_id))
            .or_else(|| slot.map_or_else(|| by_item.get(item_id), |slot| by_index.get(&slot)))
            .or_else(|| by_item.get(item_id).filter(|_| !item_id.is_empty()))
            .copied();
        match (kind.strip_prefix("response.").unwrap_or(""), item.filter(|item| is_call(*item)), known) {
            (stage @ ("output_item.added" | "output_item.done"), Some(item), _) => {
                let position = known.filter(|_| stage == "output_item.done").unwrap_or_else(|| {
                    calls.push(Pending::default());
                    calls.len() - 1
                });
                by_index.extend(slot.map(|slot| (slot, position)));
                by_item.insert(item_id, position);
                by_both.insert((slot, item_id), position);
                unconfirmed = Some(position).filter(|_| !item.has("status"));
                read_item(&mut calls[position], item, stage == "output_item.done");
            }
            ("function_call_arguments.delta" | "custom_tool_call_input.delta", _, Some(i)) => {
                calls[i].text.push_str(delta.map_or("", Json::text))
            }
            ("function_call_arguments.done" | "custom_tool_call_input.done", _, Some(i)) => {
                if let Some(whole) = arguments.or(input) {
                    calls[i].text = whole.text().to_owned();
                }
            }
            ("completed", ..) => calls.iter_mut().for_each(|call| call.is_whole = call.is_whole.or(Some(true))),
            ("output_item.added", ..) => unconfirmed = None,
            ("incomplete", ..) => unconfirmed.into_iter().for_each(|i| calls[i].is_whole = None),
            _ => {}
        }
    }
    calls
}

fn is_call(item: Json) -> bool {
    match item.text_of("type") {
        "function_call" | "custom_tool_call" => true,
        kind => kind == "tool_search_call" && item.text_of("execution") == "client",
    }
}

fn read_item(call: &mut Pending, item: Json, is_done: bool) {
    let kind = item.text_of("type");
    call.name = if kind == "tool_search_call" { "tool_search" } else { item.text_of("name") }.to_owned();
    (call.kind, call.is_free_text) = ((kind != "function_call").then(|| kind.to_owned()), kind == "custom_tool_call");
    Pending::note(&mut call.id, item.field("call_id"));
    Pending::note(&mut call.namespace, item.field("namespace"));
    if let Some(arguments) = item.field("arguments").or(item.field("input")).filter(|arguments| !arguments.is_empty()) {
        call.text = if arguments.is(Kind::String) { arguments.text().to_owned() } else { arguments.to_string() };
    }
    call.is_whole = is_done.then(|| !matches!(item.text_of("status"), "incomplete" | "in_progress"));
}
