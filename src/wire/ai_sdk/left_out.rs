//! What the SDK or one of its provider packages leaves out of a request, in model messages and UI messages alike.

use crate::json::Json;
use crate::model::{Part, PartKind, Role};
use crate::wire::Reader;

/// Claude's signature, in a reasoning part's data for each provider. Its package leaves out reasoning that has none.
pub(in crate::wire) fn signature_in(metadata: Option<Json>) -> Option<Json> {
    metadata?.entries().find_map(|(_, own)| own.field("signature").or(own.field("redactedData")))
}

/// Goes through the parts of the latest message. `is_call_left_out` decides for a call.
pub(in crate::wire) fn note_what_is_left_out(reader: &mut Reader, is_call_left_out: fn(Json) -> bool) {
    let history = &mut reader.request.history;
    let Some(turn) = history.turns.last() else { return };
    let is_last = history.list.map(Json::end) == Some(turn.json.end());
    let is_left_out = |part: &&Part| match part.kind {
        PartKind::Text(text) => {
            text.is_empty() && !part.json.has("providerMetadata") && !part.json.has("providerOptions")
        }
        PartKind::Thinking(_) => part.signature.is_none(),
        PartKind::Call(_) => is_call_left_out(part.json),
        _ => matches!(part.kind, PartKind::Unsent),
    };
    for step in history.parts[turn.parts.clone()].split(|part| matches!(part.kind, PartKind::StepStart)) {
        // A step that has nothing else is sent as an empty message, which only the model's last one may be.
        let may_lose_words = (is_last && turn.role == Role::Assistant) || !step.iter().all(|part| is_left_out(&part));
        let is_harmless = |part: &&Part| may_lose_words || matches!(part.kind, PartKind::Call(_));
        history.left_out.extend(step.iter().filter(is_left_out).filter(is_harmless).map(|part| part.json));
    }
}
