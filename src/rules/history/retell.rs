//! Turns a tool's output that cannot stay a result into ordinary content, inside a fence that says what it is.

use super::repair::remove;
use crate::model::{ContentKind, Hosted, Message, PartKind};
use crate::rules::Problem;
use crate::rules::prelude::*;
use crate::text::fence::{Fence, Producer};
use crate::wire::{ContentReader, Wire};

pub(super) const ATTACHMENTS_FOLLOW: &str = "[The tool's attachments follow.]";
const TITLE: &str = "keep the result as text, marked as a tool's output";

pub(super) fn producer<'a>(history: &History<'a>, result: &ToolResult<'a>) -> Producer<'a> {
    let tool = result.name.or_else(|| history.call_of(result)?.name);
    Producer { tool: tool.map(Json::text), call_id: result.id.map(Json::text), failed: result.failed() }
}

/// `parts` between two parts of text that fence them.
pub(super) fn fenced<'a>(wire: &dyn Wire, producer: Producer, parts: &[Json<'a>]) -> Vec<Value<'a>> {
    let Fence { opening, closing } = fence_for(producer, "", parts);
    let inside = parts.iter().map(|&part| part.into());
    [wire.write_text(opening.into())].into_iter().chain(inside).chain([wire.write_text(closing.into())]).collect()
}

/// The fence goes by the strings, since white space and escapes differ from one copy of a history to another.
pub(super) fn fence_for(producer: Producer, text: &str, parts: &[Json]) -> Fence {
    let strings = parts.iter().flat_map(|part| part.descendants()).filter_map(Json::str);
    Fence::new(producer, &[text].into_iter().chain(strings).collect::<Vec<_>>())
}

/// The words of a result: its text, and as JSON whatever else is no attachment.
pub(super) fn words_of(history: &History, result: &ToolResult) -> String {
    let words = history.parts_inside(result).iter().filter_map(|part| match part.kind {
        PartKind::Text(words) | PartKind::Refusal(words) | PartKind::Json(words) => Some(words),
        PartKind::Media(_) | PartKind::Passage => None,
        _ => Some(part.json),
    });
    result.whole_content().into_iter().chain(words).map(Json::text_or_json).collect::<Vec<_>>().join("\n")
}

/// A result that has no call.
pub(super) struct Stray<'h, 'a> {
    pub result: &'h ToolResult<'a>,
    /// The results with calls that follow it, up to the next stray. They may not stay behind ordinary content.
    behind: Vec<&'h Part<'a>>,
    /// The first stray of its run of turns, before which those go.
    first: Json<'a>,
}

impl<'h, 'a> Stray<'h, 'a> {
    /// Each result for which `is_stray` holds.
    pub fn all(history: &'h History<'a>, is_stray: impl Fn(&ToolResult) -> bool) -> Vec<Self> {
        let mut strays: Vec<Self> = Vec::new();
        for result in history.results() {
            let previous = strays.last_mut().filter(|previous| history.same_run(previous.result.turn, result.turn));
            if is_stray(result) {
                let first = previous.map_or(result.json, |previous| previous.first);
                strays.push(Self { result, behind: Vec::new(), first });
            } else if let Some(previous) = previous {
                previous.behind.push(&history.parts[result.part]);
            }
        }
        strays
    }

    /// The edits that retell it where it stands, so that a file keeps its comments.
    pub fn retelling(&self, cx: &Context<'_, 'a>) -> Retelling<'a> {
        let history = cx.history;
        let is_understood = !history.parts_inside(self.result).iter().any(Part::is_unknown);
        let Some(own_edits) = retell_result(cx, self.result) else {
            return Retelling { edits: Vec::new(), is_understood };
        };
        let mut edits = Vec::new();
        if !cx.wire().layout().results_stand_apart && self.first.parent().is_some_and(|list| list.is(Kind::Array)) {
            edits.extend(self.behind.iter().map(|part| Edit::before(self.first, part.json)));
            edits.extend(remove(history, &self.behind));
        }
        edits.extend(own_edits);
        Retelling { edits, is_understood }
    }
}

/// The repair of a stray result.
pub(super) struct Retelling<'a> {
    pub edits: Vec<Edit<'a>>,
    /// A part that toolvet does not know would become the text of its JSON, which is not safe.
    is_understood: bool,
}

impl<'a> Retelling<'a> {
    pub fn offer(self, problem: &mut Problem<'a>) {
        problem.fix(self.is_understood, TITLE, self.edits);
    }
}

fn retell_result<'a>(cx: &Context<'_, 'a>, result: &ToolResult<'a>) -> Option<Vec<Edit<'a>>> {
    let (history, wire) = (cx.history, cx.wire());
    let reader = ContentReader { api: cx.request.api?, history };
    let inside = history.parts_inside(result);
    let attached: Vec<&Part> = inside.iter().filter(|part| part.block_kind() == BlockKind::Media).collect();
    let words = words_of(history, result);
    let attached_json: Vec<Json> = attached.iter().map(|part| part.json).collect();
    let Fence { opening, closing } = fence_for(producer(history, result), &words, &attached_json);

    let mut pieces = Vec::new();
    if attached.is_empty() {
        pieces.push(ContentKind::Text(format!("{opening}\n{words}\n{closing}").into()).into());
    } else {
        pieces.push(ContentKind::Text(format!("{opening}\n{words}").into()).into());
        pieces.extend(attached.iter().map(|part| reader.part(Role::User, part)));
        pieces.push(ContentKind::Text(closing.into()).into());
    }
    if wire.layout().results_stand_apart {
        let message = wire.write_message(&Message::new(Role::User, pieces)).ok()?.pop()?;
        let last_of_run = history.turns[history.run_end(result.turn) - 1].json;
        let mut edits = vec![Edit::after(last_of_run, message)];
        edits.extend(remove(history, &[&history.parts[result.part]]));
        return Some(edits);
    }
    let mut written = if wire.layout().results_are_turns {
        wire.write_message(&Message::new(Role::User, pieces)).ok()?
    } else {
        wire.write_parts(Role::User, &pieces).ok()?
    };
    let is_list_item = result.json.parent().is_some_and(|list| list.is(Kind::Array));
    if !is_list_item {
        return Some(vec![Edit::Replace(result.json, Value::Array(written))]);
    }
    let first = written.remove(0);
    let mut edits: Vec<Edit> = written.into_iter().map(|part| Edit::after(result.json, part)).collect();
    edits.extend(transform(wire, result.json, result.content, first));
    // The text that had a cache marker is merged into one, so the whole takes the marker over.
    let marker = inside.iter().filter(|part| part.text().is_some()).find_map(|part| part.cache);
    if let (Some(marker), None) = (marker, history.parts[result.part].cache)
        && !wire.layout().results_are_turns
    {
        edits.push(Edit::set(result.json, marker.key()?, marker));
    }
    Some(edits)
}

/// Retells the result of a hosted tool, which stands in a turn of the assistant.
pub(super) fn retell_hosted<'a>(problem: &mut Problem<'a>, wire: &dyn Wire, json: Json<'a>, result: Hosted<'a>) {
    let producer = Producer { call_id: result.id.map(Json::text), ..Producer::default() };
    let text = Fence::around(producer, &result.payload.map(Json::text_or_json).unwrap_or_default());
    problem.safe_fix(TITLE, transform(wire, json, result.payload, wire.write_text(text.into())));
}

/// Makes the object `old` into `new`, member by member. What the caller's own code put on it stays.
///
/// The member that held the result's `content` becomes the last member of `new`, which holds the text.
fn transform<'a>(wire: &dyn Wire, old: Json<'a>, content: Option<Json<'a>>, new: Value<'a>) -> Vec<Edit<'a>> {
    let Value::Object(mut members) = new else { return vec![Edit::Replace(old, new)] };
    let mut edits = Vec::new();
    let mut reused = Vec::new();
    if let Some(content) = content.filter(|content| content.parent() == Some(old))
        && let Some((key, text)) = members.pop_if(|(key, _)| old.get(key).is_none())
    {
        edits.extend([Edit::Replace(content, text), Edit::Rename(content, key)]);
        reused.push(content);
    }
    for (key, value) in members {
        let existing = old.get(&key);
        reused.extend(existing);
        match existing {
            Some(fields) if fields == wire.fields_of(old) => edits.extend(transform(wire, fields, content, value)),
            Some(existing) => edits.push(Edit::Replace(existing, value)),
            None => edits.push(Edit::Add(old, key, value)),
        }
    }
    let is_obsolete =
        |(key, value): &(&str, Json)| wire.turn_keys().result_members.contains(key) && !reused.contains(value);
    edits.extend(old.entries().filter(is_obsolete).map(|(_, value)| Edit::Remove(value)));
    edits
}
