use super::repair::user_text;
use crate::rules::prelude::*;

rule! {
    /// The request ends with a turn of the assistant, for a model that cannot continue one.
    "trailing-assistant": TrailingAssistant
    fails: [("", r#"{ "model": "claude-sonnet-4-6", "max_tokens": 64,
        "messages": [{ "role": "user", "content": "List the branches." }, { "role": "assistant", "content": "[" }] }"#)],
    passes: [("mistral", r#"{ "messages": [{ "role": "user", "content": "Hi" }, { "role": "assistant", "content": "[", "prefix": true }] }"#)],
}

impl Rule for TrailingAssistant {
    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        let Some(last) = history.turns.last().filter(|turn| turn.role == Role::Assistant && cx.request.is_body())
        else {
            return;
        };
        let blocks = history.blocks_of(last);
        // An open call has a finding of its own, and a paused hosted tool is resumed this way.
        let is_pending =
            blocks.iter().any(|block| block.kind == BlockKind::Call) || blocks.last().is_none_or(|block| block.hosted);
        if !is_pending && !last.json.field("prefix").is_some_and(Json::is_true) {
            let prompt = user_text(cx.wire(), "Continue.");
            cx.report(last.json, "the last turn is the assistant's, and the model cannot continue it")
                .help("end with a user's message, and ask there for the form that you want")
                .unsafe_fix("ask the model to continue", [Edit::after(last.json, prompt)]);
        }
    }
}
