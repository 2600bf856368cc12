use crate::rules::prelude::*;

rule! {
    /// A turn of the assistant ends with thinking, or the request ends with its text and then white space.
    ///
    /// A turn ends with thinking when it was cut off before the answer began.
    "bad-assistant-ending": BadAssistantEnding
    fails: [
        ("anthropic", r#"{ "messages": [{ "role": "user", "content": "Renew my loan." },
            { "role": "assistant", "content": [{ "type": "thinking", "thinking": "Which loan?", "signature": "c2ln" }] },
            { "role": "user", "content": "Well?" }] }"#),
        ("anthropic claude-haiku-4-5", r#"{ "messages": [{ "role": "user", "content": "Hi" }, { "role": "assistant", "content": "It is " }] }"#),
    ],
    passes: [("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "thinking", "thinking": "", "signature": "c2ln" }] },
        { "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "f", "input": {} }] }]"#)],
}

impl Rule for BadAssistantEnding {
    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        for (i, block) in history
            .blocks
            .iter()
            .enumerate()
            .filter(|(_, block)| block.kind == BlockKind::Thinking && block.signature.is_some())
        {
            if history.blocks.get(i + 1).is_none_or(|next| !history.same_run(block, next)) {
                cx.report(block.json, "an assistant's turn cannot end with thinking")
                    .help("keep the text or the call that followed the thinking")
                    .safe_fix(
                        "note that the turn was cut off",
                        [Edit::after(block.json, wire.write_text("[This turn was cut off.]".into()))],
                    );
            }
        }
        let is_prefill = |block: &&Block| {
            block.kind == BlockKind::Text && history.turns[block.turn..].iter().all(|turn| turn.role == Role::Assistant)
        };
        let text =
            history.blocks.last().filter(|_| cx.request.is_body()).filter(is_prefill).and_then(|block| block.payload);
        if let Some(text) =
            text.filter(|text| text.text().ends_with(char::is_whitespace) && !text.text().trim().is_empty())
        {
            cx.report(text, "the text for the model to continue ends with white space")
                .help("trim it")
                .safe_fix("trim it", [Edit::replace(text, text.text().trim_end())]);
        }
    }
}
