use crate::model::{CallKind, TurnKind};
use crate::rules::prelude::*;

rule! {
    /// The assistant's text right before a call is not marked as commentary.
    "missing-phase": MissingPhase
    fails: [("meta", r#"[{ "role": "assistant", "content": "Let me look." },
        { "type": "function_call", "call_id": "call_1", "name": "find_book", "arguments": "{}" },
        { "type": "function_call_output", "call_id": "call_1", "output": "Shelf 4." }]"#)],
    passes: [("meta", r#"[{ "role": "assistant", "content": "Let me look.", "phase": "commentary" },
        { "type": "function_call", "call_id": "a", "name": "f", "arguments": "{}" }]"#)],
}

impl Rule for MissingPhase {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Calls)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        for call in history
            .calls()
            .filter(|call| call.kind == CallKind::Function && history.turns[call.turn].kind == TurnKind::Item)
        {
            if let Some(message) = history.turns[..call.turn].last()
                && message.role == Role::Assistant
                && message.kind == TurnKind::Message
                && !message.is_commentary
            {
                cx.report(message.json, "this text comes right before a call, so it needs `phase: \"commentary\"`")
                    .safe_fix("mark it as commentary", wire.mark_as_commentary(message.json));
            }
        }
    }
}
