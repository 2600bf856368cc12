use crate::rules::prelude::*;

rule! {
    /// A text block is empty, or a message has nothing but white space.
    ///
    /// Streams often open with an empty text block before a tool call.
    "blank-text": BlankText {
        /// Whether white space counts even beside other blocks.
        any_white_space: bool,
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
        let system = cx.body().and_then(|body| body.field("system"));
        // Converse's parts have no `type`, and nothing says that it minds them inside a result.
        let is_typed = |content: &Json| content.items().all(|part| part.has("type"));
        for list in system.into_iter().chain(history.results().filter_map(|result| result.payload).filter(is_typed)) {
            for part in list.items().filter(|part| part.field("text").is_some_and(|text| text.str() == Some(""))) {
                let problem = cx.report(part, "this text is empty").help("leave the block out");
                if list.count() > 1 && !part.has("cache_control") {
                    problem.safe_fix("remove it", [Edit::Remove(part)]);
                }
                problem.safe_fix("mark it as empty in words", [Edit::set(part, "text", "(empty)")]);
            }
        }
        for (i, block) in history.blocks.iter().enumerate().filter(|(_, block)| block.kind == BlockKind::Text) {
            let Some(text) =
                block.payload.filter(|text| text.str().is_some_and(|text| text.chars().all(char::is_whitespace)))
            else {
                continue;
            };
            let turn = &history.turns[block.turn];
            let is_alone = turn.blocks.len() == 1;
            // An empty string in place of the content is an empty message.
            if (text.is_empty() && text == block.json) || !(text.is_empty() || is_alone || self.any_white_space) {
                continue;
            }
            let problem =
                cx.report(text, if text.is_empty() { "this text is empty" } else { "this text is only white space" });
            problem.help("leave the block out");
            match (is_alone, turn.role) {
                (true, Role::User) => problem.safe_fix("mark it as empty in words", [Edit::replace(text, "(empty)")]),
                _ => {
                    // A cache point covers what comes before it, so the block before can take it over.
                    let heir = i.checked_sub(1).map(|i| &history.blocks[i]).filter(|heir| {
                        let is_kept = heir.kind != BlockKind::Text
                            || heir.payload.is_some_and(|text| !text.text().trim().is_empty());
                        is_kept
                            && heir.kind != BlockKind::Thinking
                            && heir.json.is(Kind::Object)
                            && !heir.json.has("cache_control")
                    });
                    let moved = block
                        .json
                        .field("cache_control")
                        .zip(heir)
                        .map(|(point, heir)| Edit::set(heir.json, "cache_control", point));
                    problem.safe_fix("remove it", super::repair::remove(history, &[block]).into_iter().chain(moved))
                }
            };
        }
    }
}
