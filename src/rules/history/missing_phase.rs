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
    fn check(&self, cx: &mut Context) {
        for pair in cx.native_history.turns.windows(2) {
            let [message, call] = pair else { continue };
            let is_preamble =
                message.role == Role::Assistant && message.item_type == "message" && call.item_type == "function_call";
            if is_preamble && message.json.text_of("phase") != "commentary" {
                cx.report(message.json, "this text comes right before a call, so it needs `phase: \"commentary\"`")
                    .safe_fix("mark it as commentary", [Edit::set(message.json, "phase", "commentary")]);
            }
        }
    }
}
