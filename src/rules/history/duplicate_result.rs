use super::repair::remove;
use super::retell::Stray;
use crate::model::UnknownParts;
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
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Mispairing)
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.history;
        if history.results().all(|result| history.link(result.part).repeats.is_none()) {
            return;
        }
        let unknown = UnknownParts::of(history);
        for stray in Stray::all(history, |result| history.is_stray(result)) {
            let result = stray.result;
            let Some(earlier) = history.link(result.part).repeats.map(|earlier| &history.parts[earlier]) else {
                continue;
            };
            if self.only_late && history.same_run(earlier.turn, result.turn) {
                continue;
            }
            if unknown.quotes(result.id_text()) {
                cx.leave_unchecked(result.json, "a block that toolvet does not know may be this result's call");
                continue;
            }
            let retelling = stray.retelling(cx);
            let problem = cx.report(result.json, format!("the call {} already has a result", quote(result.id_text())));
            problem.related(earlier.json, "the earlier result").help("send one result for each call");
            if earlier.json.same(result.json) {
                problem.safe_fix("remove the exact copy", remove(history, &[&history.parts[result.part]]));
            } else {
                retelling.offer(problem);
            }
        }
    }
}
