use super::deliver::{NO_RESULT, deliver, out_of_turn, placeholder};
use crate::model::{TurnKind, UnknownParts, tool_name};
use crate::rules::prelude::*;

const TITLE: &str = "answer that no result was recorded";

rule! {
    /// A tool call has no result.
    ///
    /// It happens when a run is cancelled or crashes between the call and its result, or when a loop answers only the
    /// first of several parallel calls. The fix adds a result which says that none was recorded.
    "unanswered-call": UnansweredCall {
        /// Whether only a turn that has some of its results counts.
        only_partly: bool,
    }
    fails: [
        ("openai", r#"[{ "role": "assistant", "tool_calls": [
                { "id": "call_1", "type": "function", "function": { "name": "find_book", "arguments": "{}" } }] },
            { "role": "user", "content": "Never mind." }]"#),
        ("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "f", "input": {} },
                { "type": "tool_use", "id": "b", "name": "f", "input": {} }] },
            { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "b" }, { "type": "text", "text": "Go on." }] }]"#),
        ("gemini", r#"[{ "role": "user", "parts": [{ "text": "Hi" }] }, { "role": "model", "parts": [{ "functionCall": { "name": "f" } }] }]"#),
        ("openai", r#"[{ "type": "shell_call", "call_id": "a", "action": { "commands": ["ls"] } }, { "role": "user", "content": "Well?" }]"#),
    ],
    passes: [("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "f", "input": {} }] },
        { "role": "assistant", "content": [{ "type": "tool_use", "id": "b", "name": "f", "input": {} }] },
        { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "b" }, { "type": "tool_result", "tool_use_id": "a" }] }]"#)],
}

impl Rule for UnansweredCall {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Mispairing)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.history, cx.wire());
        if history.calls().all(|call| history.is_paired(call.part)) || !history.foreign.is_empty() {
            return;
        }
        let unknown = UnknownParts::of(history);
        let are_in_calls = wire.layout().results_are_in_calls;
        let last_reference = history.turns.iter().rposition(|turn| turn.kind == TurnKind::Reference);
        for round in history.rounds() {
            let mut open = history.unanswered(round);
            // A call with no id, or in the wrong role, has a finding of its own.
            open.retain(|call| {
                (call.id.is_some() || wire.layout().ids_are_optional)
                    && history.turns[call.turn].role == Role::Assistant
            });
            for call in open.extract_if(.., |call| !are_in_calls && unknown.may_hold_result(call.part)) {
                cx.leave_unchecked(call.json, "a block that toolvet does not know may be this call's result");
            }
            let is_reported_with_result =
                history.mismatch(round).is_some_and(|(_, result)| !unknown.may_hold_call(result.part));
            if open.is_empty() || (self.only_partly && open.len() == round.len()) || is_reported_with_result {
                continue;
            }
            let problem = cx.report(open[0].json, describe(history, &open));
            for call in &open[1..] {
                problem.related(call.json, "this call has no result either");
            }
            // A stored item may be the result.
            if last_reference > Some(open[0].turn) {
                problem.at_most_warn().help("answer it, unless one of the item references does");
                continue;
            }
            problem.help("answer every call before the conversation goes on, even one that failed or was cancelled");
            if are_in_calls {
                problem.safe_fix(TITLE, open.iter().flat_map(|call| wire.answer_in_call(call.json, NO_RESULT)));
                continue;
            }
            let answers: Vec<_> = open.iter().filter_map(|call| placeholder(wire, call)).collect();
            if !answers.is_empty() {
                let moved = if wire.layout().ids_are_optional { out_of_turn(history, round) } else { Vec::new() };
                problem.safe_fix(TITLE, deliver(history, wire, answers, &moved));
            }
        }
    }
}

fn describe(history: &History, open: &[&ToolCall]) -> String {
    let names: Vec<&str> =
        open.iter().map(|call| call.name.or(history.parts[call.part].tag).map_or("", tool_name)).collect();
    let names = all_of(&names);
    match open {
        [ToolCall { id: Some(id), .. }] => format!("the call to {names}, with the id {}, has no result", show(*id)),
        [_] => format!("the call to {names} has no result"),
        _ => format!("the calls to {names} have no result"),
    }
}
