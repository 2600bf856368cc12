use super::repair::remove;
use crate::model::{PartKind, Setting};
use crate::rules::prelude::*;

rule! {
    /// A thinking block comes after something that has to be repaired, and is valid only if nothing before it changes.
    ///
    /// Newer Claude models bind each block to the system text, the tools and every message before it, and refuse it
    /// once any of those differs. So a repair there also removes the thinking after it, and so does `trim`. Other
    /// changes cannot be seen in one request: if you get this error, look for what your code rewrites between turns.
    "stale-thinking": StaleThinking
    fails: [("anthropic messages claude-fable-5-1", r#"[
        { "role": "user", "content": [{ "type": "text", "text": "" }, { "type": "text", "text": "Renew my loan." }] },
        { "role": "assistant", "content": [{ "type": "thinking", "thinking": "They have one loan.", "signature": "c2ln" }, { "type": "text", "text": "Renewed." }] },
        { "role": "user", "content": "Thanks." }]"#)],
    passes: [
        ("anthropic messages claude-fable-5-1", r#"[{ "role": "user", "content": "Renew my loan." },
            { "role": "assistant", "content": [{ "type": "thinking", "thinking": "They have one loan.", "signature": "c2ln" }, { "type": "text", "text": "Renewed." }] },
            { "role": "user", "content": [{ "type": "text", "text": "" }, { "type": "text", "text": "Thanks." }] }]"#),
        ("anthropic messages claude-sonnet-4-6", r#"[
            { "role": "user", "content": [{ "type": "text", "text": "" }, { "type": "text", "text": "Renew my loan." }] },
            { "role": "assistant", "content": [{ "type": "thinking", "thinking": "They have one loan.", "signature": "c2ln" }, { "type": "text", "text": "Renewed." }] },
            { "role": "user", "content": "Thanks." }]"#),
    ],
}

impl Rule for StaleThinking {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Thinking)
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        let repairs = cx.problems.iter().filter_map(|problem| Some((problem.at, problem.repair.as_ref()?)));
        let to_be_made = repairs.filter(|(_, repair)| repair.safe || cx.caller.allows_unsafe);
        let edits = to_be_made.flat_map(|(fault, repair)| repair.edits.iter().map(move |edit| (fault, edit)));
        let places = edits.filter_map(|(fault, edit)| Some((fault, place_in_prompt(cx, edit)?)));
        let Some((fault, earliest)) = places.min_by_key(|&(_, place)| place) else { return };
        let stale: Vec<&Part> =
            history.parts.iter().filter(|part| part.is_signed_thinking() && part.json.end() > earliest).collect();
        if let Some(first) = stale.first() {
            cx.report(first.json, "this thinking block is bound to what comes before it, which a repair changes")
                .related(fault, "what is repaired")
                .help("make that repair only together with this one")
                .safe_fix("remove the thinking from here on", remove(history, &stale));
        }
    }

    fn judges_repairs(&self) -> bool {
        true
    }
}

/// The place in the input from which on `edit` changes what the model reads, if it does.
fn place_in_prompt(cx: &Context, edit: &Edit) -> Option<u32> {
    let history = cx.native_history;
    let keys = cx.wire().turn_keys();
    let list = history.list?;
    let subject = edit.subject();
    let is_cache_point = || {
        let found = history.parts.binary_search_by_key(&subject.at, |part| part.json.at);
        found.is_ok_and(|index| matches!(history.parts[index].kind, PartKind::CachePoint))
    };
    if subject.ancestors().any(|value| keys.cache.is_some() && value.key() == keys.cache) || is_cache_point() {
        return None;
    }
    let opening = [history.system_field, cx.request.tool_list];
    match edit {
        Edit::Insert(_, index, _) if subject == list => history.turns.get(*index).map(|turn| turn.json.at),
        _ if list.contains(subject) => Some(subject.at),
        Edit::Add(_, key, _) if subject == cx.request.root => {
            let mut paths = keys.paths_of(Setting::Tools).chain(keys.system);
            paths.any(|path| path.split('.').next() == Some(key)).then_some(list.at)
        }
        _ => opening.into_iter().flatten().any(|part| part.contains(subject)).then_some(list.at),
    }
}
