//! Which format a conversation's turns are in.

use super::{Fit, lookalike};
use crate::Api;
use crate::json::{Json, Kind};
use crate::model::{Lookalike, Role};

/// The format that a conversation's turns point to.
#[derive(Clone, Copy)]
pub(super) struct TurnEvidence {
    pub api: Api,
    pub fit: Fit,
}

/// Reads turns up to the first call or result. Frameworks share text and media with the APIs, but never those two.
pub(super) fn evidence_in_turns(list: Json) -> Result<Option<TurnEvidence>, &'static Lookalike> {
    let mut found = None;
    for turn in list.items() {
        if has_only_text(turn) && (found.is_some() || has_common_text(turn)) {
            continue;
        }
        if let Some(lookalike) = lookalike::of_turn(turn) {
            return Err(lookalike);
        }
        match evidence_in_turn(turn) {
            Some(evidence) if evidence.fit == Fit::Certain => return Ok(Some(evidence)),
            evidence => found = found.or(evidence),
        }
    }
    Ok(found)
}

pub(super) fn has_only_text(turn: Json) -> bool {
    let is_text = |part: Json| {
        part.entries().all(|(key, value)| key == "text" || (key == "type" && value.text().ends_with("text")))
    };
    turn.entries().all(|(key, value)| match key {
        "role" => true,
        "type" => value.text() == "message",
        "content" | "parts" => !value.is(Kind::Object) && value.items().all(is_text),
        _ => false,
    })
}

/// Whether a turn's text is spelled as several APIs and frameworks spell it.
fn has_common_text(turn: Json) -> bool {
    turn.field("content").is_some_and(|content| content.items().all(|part| part.text_of("type") == "text"))
}

/// Whether a turn's content is a string, or has parts with a `type`.
pub(super) fn is_plain_message(turn: Json) -> bool {
    turn.field("content")
        .is_some_and(|content| content.is(Kind::String) || content.items().any(|part| part.has("type")))
}

fn fit_of_whole_turn(turn: Json, content: Option<Json>, api: Api) -> Fit {
    let wire = api.wire();
    let fit = wire.fit_of_turn(turn);
    content.map_or(fit, |parts| parts.items().map(|part| wire.fit_of_part(part)).fold(fit, Ord::max))
}

fn evidence_in_turn(turn: Json) -> Option<TurnEvidence> {
    let content = turn.field("content");
    let all = Api::of_providers().iter().map(|api| TurnEvidence { api, fit: fit_of_whole_turn(turn, content, api) });
    let likely = all.rev().filter(|evidence| evidence.fit >= Fit::Likely);
    // A variant's signs are narrower than those of the format that it resembles. Of equals, `max_by_key` takes the last.
    likely.max_by_key(|evidence| (evidence.fit, evidence.api.wire().is_variant()))
}

pub(super) fn has_turn_of(list: Json, api: Api) -> bool {
    list.items().any(|turn| fit_of_whole_turn(turn, turn.field("content"), api) >= Fit::Likely)
}

/// The API of a turn that only one API could have.
pub(in crate::wire) fn api_of_turn(turn: Json) -> Option<Api> {
    evidence_in_turn(turn).map(|evidence| evidence.api)
}

/// The API of a block that is a call or a result.
pub(in crate::wire) fn api_of_part(part: Json) -> Option<Api> {
    Api::of_providers().iter().find(|api| api.wire().fit_of_part(part) == Fit::Certain)
}

pub(in crate::wire) fn is_turn(value: Json) -> bool {
    let [role, parts] = value.fields(["role", "parts"]);
    let has_known_role = role.is_some_and(|role| Role::parse(role.text()) != Role::Other);
    (has_known_role && value.get("content").is_some())
        || (role.is_some() && parts.is_some())
        || api_of_turn(value).is_some()
}
