use crate::model::TurnKind;
use crate::rules::prelude::*;

rule! {
    /// A call or a message keeps its `id`, but the reasoning item that led to it is gone or has lost its own.
    ///
    /// The provider looks the `id` up, and then wants the reasoning that it stored with it. A model may also answer without
    /// reasoning, so the request does not show whether there was any. Without the `id`, the item is taken as it is.
    "lost-reasoning": LostReasoning
    fails: [("", r#"{ "model": "gpt-5", "input": [{ "role": "user", "content": "Renew my loan." },
        { "type": "function_call", "id": "fc_1", "call_id": "call_1", "name": "renew", "arguments": "{}" },
        { "type": "function_call_output", "call_id": "call_1", "output": "Renewed." }] }"#)],
    passes: [("", r#"{ "model": "gpt-5", "input": [{ "role": "user", "content": "Hello" },
        { "type": "reasoning", "id": "rs_1", "summary": [] },
        { "type": "message", "id": "msg_1", "role": "assistant", "content": "Hello!" }] }"#)],
}

impl Rule for LostReasoning {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::ItemIds)
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        // If any reasoning was kept, the items without it more likely had none.
        let may_have_reasoning = history.turns.iter().any(|turn| match turn.kind {
            TurnKind::Reasoning => turn.item_id.is_some(),
            kind => kind == TurnKind::Unknown,
        });
        if may_have_reasoning || history.continues {
            return;
        }
        let answers = history.turns.iter().filter(|turn| turn.role == Role::Assistant);
        let ids: Vec<Json> = answers
            .filter(|turn| turn.kind == TurnKind::Message || is_call(history, turn))
            .filter_map(|turn| turn.item_id)
            .collect();
        if let Some(&first) = ids.first() {
            cx.report(first, "this item keeps its `id`, but no reasoning item is sent back with it")
                .help("send the reasoning items back too, or leave the ids out")
                .unsafe_fix("remove the ids", ids.into_iter().map(Edit::Remove));
        }
    }
}

fn is_call(history: &History, turn: &crate::model::Turn) -> bool {
    history.parts_of(turn).iter().filter_map(|part| history.as_call(part)).any(|call| call.kind.is_to_own_tool())
}
