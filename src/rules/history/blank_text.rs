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
        ("bedrock", r#"[{ "role": "user", "content": [{ "text": " " }] }, { "role": "assistant", "content": [{ "text": "" }] },
            { "role": "user", "content": [{ "text": "Well?" }] }]"#),
    ],
    passes: [("anthropic", r#"[{ "role": "user", "content": [{ "type": "text", "text": " " }, { "type": "text", "text": "Hi" }] }]"#)],
}

impl Rule for BlankText {
    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        for block in history.blocks.iter().filter(|block| block.kind == BlockKind::Text) {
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
                _ => problem.safe_fix("remove it", super::repair::remove(history, &[block])),
            };
        }
    }
}
