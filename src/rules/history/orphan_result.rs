use foldhash::{HashMap, HashSet};

use super::deliver::{deliver, placeholder};
use super::retell::Stray;
use crate::model::{CallKind, TurnKind, UnknownParts};
use crate::rules::prelude::*;

const WITHOUT_ID: &str = "this result does not say which call it answers";

rule! {
    /// A tool result has no call.
    ///
    /// Trimming or summarising a conversation cuts the call and keeps the result. The fix keeps the result's content
    /// as text, between two lines that mark it as a tool's output. Where the provider stores the earlier turns, any id
    /// is taken on trust, unless you pass those turns as `conversation`.
    "orphan-result": OrphanResult {
        /// Whether an output item that has its tool's name and no id needs no call.
        allows_named: bool,
    }
    fails: [
        ("openai", r#"[{ "role": "user", "content": "Is it on the shelf?" },
            { "role": "tool", "tool_call_id": "call_1", "content": "It is on shelf 4." }]"#),
        ("anthropic", r#"[{ "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "t1",
            "content": [{ "type": "text", "text": "A cover." }, { "type": "image", "source": {} }] }] }]"#),
        ("gemini", r#"[{ "role": "user", "parts": [{ "functionResponse": { "name": "f", "response": { "id": 12345678901234567890 } } }] }]"#),
        ("openai", r#"[{ "role": "assistant", "tool_calls": [{ "id": "a", "type": "function", "function": { "name": "f", "arguments": "{}" } }] },
            { "role": "tool", "content": "Done." }]"#),
        ("openai", r#"[{ "type": "function_call", "call_id": "a", "name": "f", "arguments": "{}" },
            { "type": "function_call_output", "call_id": "b", "output": "Done." }]"#),
    ],
    passes: [("openai", r#"{ "previous_response_id": "resp_1", "input": [{ "type": "function_call_output", "call_id": "a", "output": "" }] }"#)],
}

impl OrphanResult {
    fn may_stand_alone(&self, history: &History, result: &ToolResult) -> bool {
        let is_item = history.turns[result.turn].kind == TurnKind::Item;
        self.allows_named
            && is_item
            && result.kind == CallKind::Function
            && result.id.is_none()
            && result.name.is_some()
    }
}

impl Rule for OrphanResult {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Mispairing)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.history, cx.wire());
        let is_stray = |result: &ToolResult| history.is_stray(result) && !self.may_stand_alone(history, result);
        if !history.results().any(is_stray) {
            return;
        }
        if history.continues {
            // The provider may hold the call, but it still has to be told which one that is.
            for result in history.results().filter(|result| is_stray(result) && result.id.is_none()) {
                if wire.result_id_key().is_some() {
                    cx.report(result.json, WITHOUT_ID).help("give the result the id of its call");
                }
            }
            return check_against_conversation(cx);
        }
        let unknown = UnknownParts::of(history);
        let mismatches = history.rounds().filter_map(|round| history.mismatch(round));
        let open_calls: HashMap<usize, &ToolCall> = mismatches.map(|(call, result)| (result.part, call)).collect();
        // To an API that pairs by position, a framework's second result for one id is a result without a call.
        let counts_repeats =
            cx.request.api.is_some_and(crate::Api::is_framework) && cx.api.wire().layout().ids_are_optional;
        for stray in Stray::all(history, is_stray) {
            let result = stray.result;
            if history.link(result.part).repeats.is_some() && !counts_repeats {
                continue;
            }
            if unknown.may_hold_call(result.part) {
                cx.leave_unchecked(result.json, "a block that toolvet does not know may be this result's call");
                continue;
            }
            let message = match (result.id.filter(|id| !id.is_empty()), result.name) {
                (Some(id), _) => format!("no call has the id {}", show(id)),
                (None, Some(name)) if wire.layout().ids_are_optional => {
                    format!("this response from {} follows no call", show(name))
                }
                _ => WITHOUT_ID.into(),
            };
            let mut retelling = stray.retelling(cx);
            let problem = cx.report(result.json, message).help("keep each call together with its result, or drop both");
            if let Some(call) = open_calls.get(&result.part).filter(|call| !unknown.may_hold_result(call.part)) {
                problem.related(call.json, "this call has no result").help("give the result the id of its call");
                if let (None, Some(id), Some(key), CallKind::Function) =
                    (result.id, call.id, wire.result_id_key(), result.kind)
                {
                    problem.safe_fix("give it the id of the only open call", [Edit::set(result.holder, key, id)]);
                }
                let mut answer = deliver(history, wire, placeholder(wire, call).into_iter().collect(), &[]);
                answer.iter_mut().for_each(|edit| edit.move_before(result.json));
                retelling.edits.splice(..0, answer);
            }
            retelling.offer(problem);
        }
    }
}

fn check_against_conversation(cx: &mut Context) {
    let Some(listed) = cx.caller.conversation.and_then(|messages| crate::wire::calls_in(messages, false).ok()) else {
        return;
    };
    let ids: HashSet<&str> = listed.iter().filter_map(|call| call.id.as_deref()).collect();
    let history = cx.history;
    for id in history.results().filter(|result| history.is_stray(result)).filter_map(|result| result.id) {
        if !ids.contains(id.text()) {
            cx.report(id, format!("no call in the conversation has the id {}", show(id)))
                .help("use the `id` of one of the listed messages' `tool_calls`")
                .suggest(nearest(id.text(), &mut listed.iter().filter_map(|call| call.id.as_deref())));
        }
    }
}
