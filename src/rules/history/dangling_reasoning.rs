use super::repair::assistant_text;
use crate::model::TurnKind;
use crate::rules::prelude::*;

rule! {
    /// A reasoning item is not followed by the item that the model made with it.
    ///
    /// The message or call after it was dropped, or was rebuilt without its `id`.
    "dangling-reasoning": DanglingReasoning {
        /// Whether the item that follows has to keep its id.
        needs_id: bool,
    }
    fails: [
        ("meta", r#"[{ "type": "reasoning", "summary": [], "encrypted_content": "e" },
            { "type": "web_search_call", "status": "completed" }, { "role": "user", "content": "Well?" }]"#),("meta", r#"[{ "type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "ZW5j" },
        { "role": "user", "content": "Never mind." }]"#)],
    passes: [("meta", r#"[{ "type": "reasoning", "summary": [], "encrypted_content": "ZW5j" }, { "role": "assistant", "content": "Yes." }]"#)],
}

impl Rule for DanglingReasoning {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Thinking)
    }

    fn check(&self, cx: &mut Context) {
        let turns = &cx.native_history.turns;
        for (index, turn) in turns.iter().enumerate().filter(|(_, turn)| turn.kind == TurnKind::Reasoning) {
            // Where items are not tied by id, a hosted search is not the answer that has to follow.
            let next = turns[index + 1..].iter().find(|next| self.needs_id || next.kind != TurnKind::WebSearch);
            let is_stored = self.needs_id && turn.item_id.is_some();
            match next {
                Some(next) if matches!(next.role, Role::Assistant | Role::Other) => {
                    if is_stored && next.kind == TurnKind::Message && next.item_id.is_none() {
                        cx.report(turn.json, "the message after this reasoning item has lost its `id`")
                            .related(next.json, "the message")
                            .help("send the message back as the model gave it")
                            .unsafe_fix("remove the reasoning item", [Edit::Remove(turn.json)]);
                    }
                }
                _ if is_stored => {
                    cx.report(turn.json, "no message or call of the assistant follows this reasoning item")
                        .help("keep each reasoning item together with what it led to")
                        .unsafe_fix("remove the reasoning item", [Edit::Remove(turn.json)]);
                }
                Some(_) if !self.needs_id => {
                    let note = assistant_text(cx.wire(), "[This turn was cut off.]");
                    cx.report(turn.json, "no message or call of the assistant follows this reasoning item")
                        .help("keep each reasoning item together with what it led to")
                        .safe_fix("note that the turn was cut off", note.map(|note| Edit::after(turn.json, note)));
                }
                _ => {}
            }
        }
    }
}
