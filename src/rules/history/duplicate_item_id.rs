use foldhash::HashMap;

use crate::rules::prelude::*;

rule! {
    /// Two Responses items have the same `id`.
    "duplicate-item-id": DuplicateItemId { only_reasoning: bool }
    fails: [("openai", r#"[{ "type": "message", "id": "msg_1", "role": "assistant", "content": [{ "type": "output_text", "text": "One" }] },
        { "type": "message", "id": "msg_1", "role": "assistant", "content": [{ "type": "output_text", "text": "Two" }] }]"#)],
    passes: [("xai", r#"[{ "type": "reasoning", "id": "rs_1", "summary": [] }, { "type": "reasoning", "id": "rs_1", "summary": [] }]"#)],
}

impl Rule for DuplicateItemId {
    fn check(&self, cx: &mut Context) {
        let mut seen = HashMap::default();
        for turn in cx.native_history.turns.iter().filter(|turn| !self.only_reasoning || turn.item_type == "reasoning")
        {
            let Some(id) = turn.item_id.filter(|id| !id.is_empty()) else { continue };
            let first = *seen.entry(id.text()).or_insert(turn.json);
            if first == turn.json {
                continue;
            }
            let problem = cx
                .report(id, format!("another item already has the id {}", show(id)))
                .help("send each item once")
                .related(first, "the first one");
            match turn.item_type {
                "reasoning" | "item_reference" => {
                    problem.fix(first.same(turn.json), "remove the repeated item", [Edit::Remove(turn.json)])
                }
                _ => problem.safe_fix("remove the id", [Edit::Remove(id)]),
            };
        }
    }
}
