use super::repair::{assistant_text, reasoning_as_text, remove};
use crate::model::PartKind;
use crate::rules::prelude::*;

rule! {
    /// A thinking block lacks the signature or the encrypted content that proves where it came from.
    ///
    /// It came from another model, or the store dropped the field. The fix keeps its words as plain text.
    "unsigned-thinking": UnsignedThinking
    fails: [
        ("anthropic", r#"[{ "role": "user", "content": "Renew my loan." }, { "role": "assistant", "content": [
            { "type": "thinking", "thinking": "They have one loan." }, { "type": "text", "text": "Renewed." }] }]"#),
        ("openai", r#"{ "store": false, "input": [{ "type": "reasoning", "id": "rs_1", "summary": [{ "type": "summary_text", "text": "So it is." }] },
            { "type": "reasoning", "id": "rs_2", "summary": [] }, { "role": "assistant", "content": "Yes." }] }"#),
    ],
    passes: [("openai", r#"{ "input": [{ "type": "reasoning", "id": "rs_1", "summary": [] }] }"#)],
}

impl Rule for UnsignedThinking {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Thinking)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        let is_item = cx.api.wire().layout().results_are_turns;
        for part in history.parts.iter().filter(|part| part.signature.is_none_or(Json::is_empty)) {
            let PartKind::Thinking(thinking) = part.kind else { continue };
            if is_item && history.turns[part.turn].item_id.is_none() {
                continue;
            }
            let problem = if is_item {
                cx.report(
                    part.json,
                    "this reasoning item has no `encrypted_content`, and the provider has not stored it",
                )
                .help("ask for it with `include: [\"reasoning.encrypted_content\"]`, and send it back")
            } else {
                cx.report(part.json, "this thinking block has no signature")
                    .help("send each block back as the model gave it")
            };
            problem.supersede_others();
            if let Some(text) = reasoning_as_text(thinking) {
                let kept = if is_item { assistant_text(wire, text) } else { Some(wire.write_text(text.into())) };
                problem.safe_fix("keep the thinking as plain text", kept.map(|kept| Edit::Replace(part.json, kept)));
            } else {
                problem.safe_fix("remove the empty block", remove(history, &[part]));
            }
        }
    }
}
