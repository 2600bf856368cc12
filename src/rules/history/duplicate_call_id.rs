use super::repair::{IdStyle, remove, renumber};
use crate::rules::prelude::*;

rule! {
    /// Two calls have the same id.
    ///
    /// Some models number their calls from zero in every turn, and a badly joined stream stores one call twice.
    "duplicate-call-id": DuplicateCallId {
        /// Whether calls in different turns count.
        across_turns: bool,
    }
    fails: [
        ("meta", r#"[{ "type": "function_call", "call_id": "call_0", "name": "find_book", "arguments": "{}" },
            { "type": "function_call_output", "call_id": "call_0", "output": "Shelf 4." },
            { "type": "function_call", "call_id": "call_0", "name": "renew", "arguments": "{}" },
            { "type": "function_call_output", "call_id": "call_0", "output": "Renewed." }]"#),
        ("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "f", "input": {} },
                { "type": "tool_use", "id": "a", "name": "f", "input": {} }] },
            { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "a" }] }]"#),
    ],
    passes: [("mistral", r#"[{ "role": "assistant", "tool_calls": [{ "id": "abcdefghi", "function": { "name": "f", "arguments": "{}" } }] },
        { "role": "tool", "tool_call_id": "abcdefghi", "content": "1" },
        { "role": "assistant", "tool_calls": [{ "id": "abcdefghi", "function": { "name": "f", "arguments": "{}" } }] }]"#)],
}

impl Rule for DuplicateCallId {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Mispairing)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.history, cx.wire());
        for call in history.calls() {
            let (Some(earlier), Some(id)) = (history.link(call.part).repeats, call.id) else { continue };
            let earlier = &history.parts[earlier];
            let is_same_turn = history.same_run(earlier.turn, call.turn);
            if !is_same_turn && !self.across_turns {
                continue;
            }
            let problem = cx.report(id, format!("another call already has the id {}", show(id)));
            problem.related(earlier.json, "the earlier call").help("give each call an id of its own");
            if is_same_turn && !history.is_paired(call.part) && call.json.same(earlier.json) {
                problem.safe_fix("remove the exact copy", remove(history, &[&history.parts[call.part]]));
            } else {
                // A result that is still to come would quote the old id.
                let is_safe = history.is_paired(call.part) || !call.may_stay_open;
                problem.fix(
                    is_safe,
                    "give the call and its result a new id",
                    renumber(history, wire, call, IdStyle::Any),
                );
            }
        }
    }
}
