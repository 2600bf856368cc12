use enumset::EnumSet;

use super::deliver::{deliver, out_of_turn};
use crate::json::sort_by_number;
use crate::model::Placement;
use crate::rules::prelude::*;

rule! {
    /// A tool result is not right after its call.
    ///
    /// A user's message or an injected reminder has slipped in between, or each of several parallel results was given
    /// a turn of its own.
    "misplaced-result": MisplacedResult { refuses: EnumSet<Placement> }
    fails: [
        ("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "tool_use", "id": "t1", "name": "find_book", "input": {} }] },
            { "role": "user", "content": [{ "type": "text", "text": "Be brief." },
                { "type": "tool_result", "tool_use_id": "t1", "content": "Shelf 4." }] }]"#),
        ("openai", r#"[{ "role": "assistant", "tool_calls": [{ "id": "a", "type": "function", "function": { "name": "f", "arguments": "{}" } }] },
            { "role": "user", "content": "Well?" }, { "role": "tool", "tool_call_id": "a", "content": "Done." }]"#),
        ("openai", r#"[{ "type": "function_call_output", "call_id": "a", "output": "Done." },
            { "type": "function_call", "call_id": "a", "name": "f", "arguments": "{}" }]"#),
        ("bedrock", r#"[{ "role": "assistant", "content": [{ "toolUse": { "toolUseId": "a", "name": "f", "input": {} } },
                { "toolUse": { "toolUseId": "b", "name": "f", "input": {} } }] },
            { "role": "user", "content": [{ "toolResult": { "toolUseId": "a", "content": [] } }] },
            { "role": "user", "content": [{ "toolResult": { "toolUseId": "b", "content": [] } }] }]"#),
    ],
    passes: [("openai", r#"[{ "type": "function_call", "call_id": "a", "name": "f", "arguments": "{}" },
        { "role": "user", "content": "Well?" }, { "type": "function_call_output", "call_id": "a", "output": "Done." }]"#)],
}

impl Rule for MisplacedResult {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Mispairing)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.history, cx.wire());
        let placement = |result: &ToolResult| history.link(result.part).placement;
        if history.results().all(|result| placement(result) == Placement::InPlace) {
            return;
        }
        for round in history.rounds() {
            let results = round.iter().filter_map(|call| history.result_of(call));
            let mut misplaced: Vec<&ToolResult> =
                results.filter(|result| self.refuses.contains(placement(result))).collect();
            sort_by_number(&mut misplaced, |result| result.part);
            let Some(first) = misplaced.first() else { continue };
            let Some(call) = history.call_of(first) else { continue };
            let fault = match placement(first) {
                Placement::Early => "comes before its call",
                Placement::Split => "is not in the turn right after its call",
                Placement::BehindContent => "comes after other content in its turn",
                Placement::Late | Placement::InPlace => "comes after the conversation has moved on",
            };
            let problem = cx.report(first.json, format!("the result of {} {fault}", quote(call.name_text())));
            problem.related(call.json, "its call").help("put all the results of a turn together, right after it");
            for other in &misplaced[1..] {
                problem.related(other.json, "this result is misplaced too");
            }
            if wire.layout().ids_are_optional {
                misplaced = out_of_turn(history, round);
            }
            let title = plural(misplaced.len(), "move the result to its call", "move the results to their calls");
            problem.safe_fix(title, deliver(history, wire, Vec::new(), &misplaced));
        }
    }
}
