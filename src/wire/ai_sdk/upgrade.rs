//! Brings a part of version 4 up to date, since a later version refuses the whole conversation for it.

use crate::json::{Edit, Json, Kind, object};

/// Each of a model message's or a UI message's `parts` that is of version 4 and in a known form, with its edits.
pub(in crate::wire) fn upgrades(parts: Option<Json<'_>>) -> Vec<(Json<'_>, Vec<Edit<'_>>)> {
    parts.into_iter().flat_map(Json::items).filter_map(|part| Some((part, upgrade(part)?))).collect()
}

fn upgrade(part: Json<'_>) -> Option<Vec<Edit<'_>>> {
    let renamed = |old, new: &'static str| Some(Edit::Rename(part.get(old).filter(|_| !part.has(new))?, new.into()));
    match part.text_of("type") {
        "tool-invocation" => upgrade_invocation(part),
        "tool-call" => Some(vec![renamed("args", "input")?]),
        "reasoning" => Some(vec![renamed("reasoning", "text")?]),
        "tool-result" if !part.has("output") => {
            let result = part.get("result")?;
            let flag = part.get("isError");
            let prefix = if flag.is_some_and(Json::is_true) { "error-" } else { "" };
            let kind = if result.is(Kind::String) { "text" } else { "json" };
            let output = object! { "type" => format!("{prefix}{kind}"), "value" => result };
            let edits = [Edit::Replace(result, output), Edit::Rename(result, "output".into())];
            Some(edits.into_iter().chain(flag.map(Edit::Remove)).collect())
        }
        // A UI message's file would need an address too.
        "image" | "file" if part.parent()?.key() == Some("content") => Some(vec![renamed("mimeType", "mediaType")?]),
        _ => None,
    }
}

fn upgrade_invocation(part: Json<'_>) -> Option<Vec<Edit<'_>>> {
    let call = part.field("toolInvocation")?;
    let state = match call.text_of("state") {
        "partial-call" => "input-streaming",
        "call" => "input-available",
        "result" => "output-available",
        _ => return None,
    };
    let mut edits = vec![
        Edit::set(part, "type", format!("tool-{}", call.field("toolName")?.str()?)),
        Edit::set(part, "toolCallId", call.field("toolCallId")?),
        Edit::set(part, "state", state),
        Edit::Remove(call),
    ];
    edits.extend(call.get("args").map(|input| Edit::set(part, "input", input)));
    edits.extend(call.get("result").map(|output| Edit::set(part, "output", output)));
    Some(edits)
}
