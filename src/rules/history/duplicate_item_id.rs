use foldhash::HashMap;

use crate::model::TurnKind;
use crate::rules::prelude::*;

rule! {
    /// Two Responses items have the same `id`.
    "duplicate-item-id": DuplicateItemId { only_reasoning: bool }
    fails: [("openai", r#"[{ "type": "message", "id": "msg_1", "role": "assistant", "content": [{ "type": "output_text", "text": "One" }] },
        { "type": "message", "id": "msg_1", "role": "assistant", "content": [{ "type": "output_text", "text": "Two" }] }]"#)],
    passes: [("xai", r#"[{ "type": "reasoning", "id": "rs_1", "summary": [] }, { "type": "reasoning", "id": "rs_1", "summary": [] }]"#)],
}

impl Rule for DuplicateItemId {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::ItemIds)
    }

    fn check(&self, cx: &mut Context) {
        let mut seen = HashMap::default();
        for turn in &cx.native_history.turns {
            let Some(id) = turn.item_id.filter(|id| !id.is_empty()) else { continue };
            let first = *seen.entry(id.text()).or_insert(turn.json);
            // Some outputs quote the id of their call as their own.
            let is_link = |part| cx.native_history.id_of(part) == Some(id);
            if first == turn.json
                || (self.only_reasoning && turn.kind != TurnKind::Reasoning)
                || cx.native_history.parts_of(turn).iter().any(is_link)
            {
                continue;
            }
            let problem = cx.report(id, format!("another item already has the id {}", show(id)));
            problem.help("send each item once").related(first, "the first one");
            if matches!(turn.kind, TurnKind::Reasoning | TurnKind::Reference) {
                problem.fix(first.same(turn.json), "remove the repeated item", [Edit::Remove(turn.json)]);
            } else {
                problem.safe_fix("remove the id", [Edit::Remove(id)]);
            }
        }
    }
}
