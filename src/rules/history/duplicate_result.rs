use super::repair::{demote, remove, strays};
use crate::rules::prelude::*;

rule! {
    /// A call is answered twice.
    ///
    /// A retry or a replayed event stores the result again. An exact copy is removed, and any other is kept as text.
    "duplicate-result": DuplicateResult {
        /// Whether only a result that comes after the conversation has moved on counts.
        only_late: bool,
    }
    fails: [
        ("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "tool_use", "id": "t1", "name": "find_book", "input": {} }] },
            { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "t1", "content": "Timed out." },
                { "type": "tool_result", "tool_use_id": "t1", "content": "Shelf 4." }] }]"#),
        ("meta", r#"[{ "type": "function_call", "call_id": "a", "name": "f", "arguments": "{}" },
            { "type": "function_call_output", "call_id": "a", "output": "1" }, { "type": "function_call_output", "call_id": "a", "output": "1" }]"#),
    ],
    passes: [("openai", r#"[{ "type": "function_call", "call_id": "a", "name": "f", "arguments": "{}" },
        { "type": "function_call_output", "call_id": "a", "output": "1" }]"#)],
}

impl Rule for DuplicateResult {
    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.history, cx.wire());
        for (result, is_last) in strays(history) {
            let Some(earlier) = history.repeated(result) else { continue };
            if self.only_late && history.same_run(earlier, result) {
                continue;
            }
            let problem = cx.report(result.json, format!("the call {} already has a result", quote(result.id_text())));
            problem.related(earlier.json, "the earlier result").help("send one result for each call");
            if earlier.json.same(result.json) {
                problem.safe_fix("remove the exact copy", remove(history, &[result]));
            } else {
                problem.safe_fix("keep the result as plain text", demote(history, wire, result, is_last));
            }
        }
    }
}
