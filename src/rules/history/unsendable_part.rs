use super::repair::{reasoning_as_text, remove};
use crate::model::PartKind;
use crate::rules::prelude::*;

rule! {
    /// A LangChain message holds something that the provider's package cannot send as it is.
    ///
    /// One kind is an entry of `invalid_tool_calls`, which some packages send and others leave out, so that either the
    /// call or its result stands alone. The fix makes it a valid call that has the broken text as `unparsed_arguments`.
    /// The other kind is another vendor's block, on which the package throws or which it passes on. The fix keeps
    /// reasoning as plain text, and removes a block that only repeats a call.
    "unsendable-part": UnsendablePart
    fails: [
        ("openai", r#"[{ "type": "ai", "content": "", "invalid_tool_calls": [{ "id": "a", "name": "renew", "args": "{\"loan" }] },
            { "type": "tool", "tool_call_id": "a", "content": "The call was cut off." }]"#),
        ("gemini", r#"[{ "type": "ai", "content": [{ "type": "reasoning", "reasoning": "They have one loan." },
            { "type": "redacted_thinking", "data": "x" }, { "type": "text", "text": "Renewed." }] }]"#),
    ],
    passes: [("anthropic", r#"[{ "type": "ai", "content": [{ "type": "redacted_thinking", "data": "x" }] }]"#)],
}

impl Rule for UnsendablePart {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Framework)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire, api) = (cx.history, cx.wire(), cx.api);
        for (call, edits) in history.turns.iter().filter_map(|turn| wire.make_calls_valid(turn.json)) {
            cx.report(call, "the arguments of this call could not be parsed, so a package may leave it out")
                .help("move it to `tool_calls`, and answer it with the error")
                .safe_fix("make it a valid call that has the text as an argument", edits);
        }
        // Without one provider, the block's own vendor may be the one that is meant.
        if cx.caller.named_providers != 1 {
            return;
        }
        for part in history.parts.iter().filter(|part| wire.is_unsendable(part, api)) {
            let message = format!("the package for {} cannot send this block", api.wire().title());
            let problem = cx.report(part.json, message).help("keep another vendor's blocks out of the content");
            let text = if let PartKind::Thinking(thinking) = part.kind { reasoning_as_text(thinking) } else { None };
            match text {
                Some(text) => problem.safe_fix(
                    "keep the thinking as plain text",
                    [Edit::Replace(part.json, wire.write_text(text.into()))],
                ),
                None => problem.safe_fix("remove the block", remove(history, &[part])),
            };
        }
    }
}
