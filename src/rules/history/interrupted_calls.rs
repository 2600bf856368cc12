use crate::model::TurnKind;
use crate::rules::prelude::*;

rule! {
    /// An assistant message stands between two calls whose outputs come later.
    ///
    /// A provider that maps Responses onto Chat starts a new turn there, which leaves the first call unanswered.
    "interrupted-calls": InterruptedCalls
    fails: [("deepseek", r#"[{ "type": "function_call", "call_id": "a", "name": "find_book", "arguments": "{}" },
        { "role": "assistant", "content": "And the loan." },
        { "type": "function_call", "call_id": "b", "name": "find_loan", "arguments": "{}" },
        { "type": "function_call_output", "call_id": "a", "output": "Shelf 4." },
        { "type": "function_call_output", "call_id": "b", "output": "Due in June." }]"#)],
    passes: [("deepseek", r#"[{ "role": "assistant", "content": "Looking." }, { "type": "function_call", "call_id": "a", "name": "f", "arguments": "{}" }]"#)],
}

impl Rule for InterruptedCalls {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Calls)
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        for round in history.rounds() {
            let (first, last) = (&round[0], &round[round.len() - 1]);
            for message in history.turns[first.turn..last.turn].iter().filter(|turn| turn.kind == TurnKind::Message) {
                cx.report(message.json, "this message separates two calls from their outputs")
                    .help("keep the calls of a turn together, with their outputs right after them")
                    .related(first.json, "this call would go unanswered")
                    .safe_fix(
                        "move the message before the calls",
                        [Edit::before(first.json, message.json), Edit::Remove(message.json)],
                    );
            }
        }
    }
}
