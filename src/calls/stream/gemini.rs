//! Gemini: each event is a whole response. A call comes complete, or on Vertex as values addressed by JSONPath.

use serde_json::Value;

use super::{Pending, index};
use crate::json::Json;
use crate::wire::proto_field;

pub(super) fn join(events: Json) -> Vec<Pending> {
    let mut calls: Vec<Pending> = Vec::new();
    // The arguments of the last call while it continues, and whether its last string does.
    let mut partial: Option<(Value, bool)> = None;
    let candidates = events
        .items()
        .filter_map(|event| event.field("candidates"))
        .flat_map(Json::items)
        .filter(|one| index(*one, "index") == 0);
    for part in candidates.filter_map(|candidate| candidate.path("content.parts")).flat_map(Json::items) {
        let signature = proto_field(part, "thoughtSignature");
        let Some(piece) = proto_field(part, "functionCall") else {
            // A signature may follow on an empty text part. It belongs to the turn's first call.
            if let Some(first) = calls.first_mut().filter(|_| part.text_of("text").is_empty()) {
                Pending::note(&mut first.signature, signature);
            }
            continue;
        };
        let name = piece.text_of("name");
        if partial.is_none()
            || (!name.is_empty()
                && calls.last().is_none_or(|last| {
                    last.name != name || piece.has("id") && last.id.as_deref() != Some(piece.text_of("id"))
                }))
        {
            partial = None;
            calls.push(Pending { name: name.to_owned(), ..Pending::default() });
        }
        let Some(call) = calls.last_mut() else { continue };
        Pending::note(&mut call.id, piece.field("id"));
        Pending::note(&mut call.signature, signature);
        let (mut arguments, mut string_continues) = partial.take().unwrap_or_default();
        for update in proto_field(piece, "partialArgs").into_iter().flat_map(Json::items) {
            string_continues = apply(&mut arguments, update, string_continues);
        }
        if let Some(whole) = piece.field("args") {
            call.text = whole.to_string();
        }
        call.is_whole = Some(!continues(piece));
        if continues(piece) {
            partial = Some((arguments, string_continues));
        } else if !arguments.is_null() {
            call.text = arguments.to_string();
        }
    }
    calls
}

fn continues(piece: Json) -> bool {
    proto_field(piece, "willContinue").is_some_and(Json::is_true)
}

/// Sets one value, or adds to a string that continues. Returns whether this one does.
fn apply(arguments: &mut Value, update: Json, string_continues: bool) -> bool {
    let Some(place) = proto_field(update, "jsonPath").and_then(|path| place(arguments, path.text())) else {
        return false;
    };
    let value = ["stringValue", "numberValue", "boolValue"].into_iter().find_map(|key| proto_field(update, key));
    match (place, value) {
        (Value::String(text), value) if string_continues => text.push_str(value.map_or("", Json::text)),
        (place, value) => {
            *place = value.and_then(|value| serde_json::from_str(value.source()).ok()).unwrap_or_default()
        }
    }
    continues(update)
}

/// The value at a path such as `$.a['b c'][0]`, which is created if need be.
fn place<'v>(mut value: &'v mut Value, path: &str) -> Option<&'v mut Value> {
    let mut rest = path.strip_prefix('$')?;
    for _ in 0..crate::MAX_DEPTH / 2 {
        let key;
        (key, rest) = match rest.as_bytes() {
            [] => return Some(value),
            [b'.', ..] => rest[1..].split_at(rest[1..].find(['.', '[']).unwrap_or(rest.len() - 1)),
            [b'[', b'\'', ..] => rest[2..].split_once("']")?,
            [b'[', b'"', ..] => rest[2..].split_once("\"]")?,
            _ => {
                let (position, after) = rest.strip_prefix('[')?.split_once(']')?;
                let position: usize = position.parse().ok()?;
                if value.is_null() {
                    *value = Value::Array(Vec::new());
                }
                let items = value.as_array_mut()?;
                // Items come in order, so an index further on is not given room.
                if position == items.len() {
                    items.push(Value::Null);
                }
                (value, rest) = (items.get_mut(position)?, after);
                continue;
            }
        };
        if value.is_null() {
            *value = Value::Object(Default::default());
        }
        value = value.as_object_mut()?.entry(key).or_insert(Value::Null);
    }
    None
}
