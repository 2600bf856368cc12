use super::repair::remove;
use crate::model::PartKind;
use crate::rules::prelude::*;

rule! {
    /// A text block is empty, or a message has nothing but white space.
    ///
    /// Streams often open with an empty text block before a tool call.
    "blank-text": BlankText {
        /// Whether white space counts even beside other blocks.
        any_white_space: bool,
        /// Whether a message of nothing but white space is taken.
        allows_white_space: bool,
    }
    fails: [
        ("anthropic", r#"[{ "role": "user", "content": [{ "type": "text", "text": "" }, { "type": "text", "text": "Renew my loan." }] }]"#),
        ("anthropic", r#"{ "system": [{ "type": "text", "text": "" }], "messages": [{ "role": "user", "content": "Hi" }] }"#),
        ("bedrock", r#"[{ "role": "user", "content": [{ "text": " " }] }, { "role": "assistant", "content": [{ "text": "" }] },
            { "role": "user", "content": [{ "text": "Well?" }] }]"#),
    ],
    passes: [("anthropic", r#"[{ "role": "user", "content": [{ "type": "text", "text": " " }, { "type": "text", "text": "Hi" }] }]"#)],
}

impl Rule for BlankText {
    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        check_list(cx, &history.system);
        // Converse's parts have no tag, and nothing says that it minds them inside a result.
        for parts in history.results().map(|result| history.parts_inside(result)) {
            if parts.iter().all(|part| part.tag.is_some() || part.is_unknown()) {
                check_list(cx, parts);
            }
        }
        for (index, part) in history.parts.iter().enumerate() {
            let Some(text) = part.text().filter(|text| is_blank(*text)) else { continue };
            let turn = &history.turns[part.turn];
            let is_sent = |part: &&Part| !matches!(part.kind, PartKind::StepStart | PartKind::Unsent);
            let is_alone = history.parts_of(turn).iter().filter(is_sent).nth(1).is_none();
            // An empty string in place of the content is an empty message.
            let minds_white_space = self.any_white_space || (is_alone && !self.allows_white_space);
            if (text.is_empty() && text == part.json) || !(text.is_empty() || minds_white_space) {
                continue;
            }
            let message = if text.is_empty() { "this text is empty" } else { "this text is only white space" };
            let problem = cx.report(text, message).help("leave the block out");
            if is_alone && (turn.role == Role::User || turn.has_unknown_field) {
                problem.safe_fix("mark it as empty in words", [Edit::replace(text, "(empty)")]);
            } else {
                problem.safe_fix(
                    "remove it",
                    remove(history, &[part]).into_iter().chain(pass_cache_marker_back(history, index)),
                );
            }
        }
    }
}

fn is_blank(text: Json) -> bool {
    text.str().is_some_and(|text| text.chars().all(char::is_whitespace))
}

/// Checks the parts of the system text or of a result.
fn check_list<'a>(cx: &mut Context<'_, 'a>, parts: &[Part<'a>]) {
    for part in parts {
        let Some(text) = part.text().filter(|&text| text.str() == Some("") && text != part.json) else { continue };
        let problem = cx.report(part.json, "this text is empty").help("leave the block out");
        if parts.len() > 1 && part.cache.is_none() {
            problem.safe_fix("remove it", [Edit::Remove(part.json)]);
        } else {
            problem.safe_fix("mark it as empty in words", [Edit::replace(text, "(empty)")]);
        }
    }
}

/// A cache marker covers what comes before it, so the part before can take it over.
fn pass_cache_marker_back<'a>(history: &History<'a>, index: usize) -> Option<Edit<'a>> {
    let marker = history.parts[index].cache?;
    let heir = history.parts[..index].last()?;
    let is_kept = !heir.text().is_some_and(is_blank);
    let takes_marker = !heir.is_thinking() && !heir.is_unknown() && heir.json.is(Kind::Object) && heir.cache.is_none();
    (is_kept && takes_marker).then_some(Edit::set(heir.json, marker.key()?, marker))
}
