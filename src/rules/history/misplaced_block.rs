use crate::rules::prelude::*;

rule! {
    /// A block is in a turn of the wrong role.
    ///
    /// Only the assistant makes calls, and in Responses its text is `output_text` where the user's is `input_text`.
    "misplaced-block": MisplacedBlock {
        /// Whether the type of a Responses text part counts.
        minds_text_type: bool,
    }
    fails: [
        ("openai", r#"[{ "role": "assistant", "content": [{ "type": "input_text", "text": "It is on shelf 4." }] }]"#),
        ("anthropic", r#"[{ "role": "user", "content": [{ "type": "tool_use", "id": "a", "name": "f", "input": {} }] }]"#),
    ],
    passes: [("openai", r#"[{ "role": "assistant", "content": [{ "type": "output_text", "text": "It is on shelf 4." }] }]"#)],
}

impl Rule for MisplacedBlock {
    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        for call in history.calls().filter(|call| matches!(history.turns[call.turn].role, Role::User | Role::System)) {
            cx.report(call.json, "a tool call can only be in a turn of the assistant").help("correct the turn's role");
        }
        for block in history.blocks.iter().filter(|block| self.minds_text_type && block.kind == BlockKind::Text) {
            let wanted = if history.turns[block.turn].role == Role::Assistant { "output_text" } else { "input_text" };
            if let Some(kind) = block.json.field("type").filter(|kind| kind.text() != wanted) {
                cx.report(kind, format!("a text part in this role has the type \"{wanted}\", not {}", show(kind)))
                    .safe_fix(format!("change it to \"{wanted}\""), [Edit::replace(kind, wanted)]);
            }
        }
    }
}
