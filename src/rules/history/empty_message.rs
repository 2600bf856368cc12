use crate::model::{Turn, TurnKind};
use crate::rules::prelude::*;

choices! {
    /// What counts as no content.
    #[derive(Clone, Copy, PartialEq)]
    enum Emptiness {
        /// Null or missing content.
        Absent = "absent",
        /// Null, missing or empty content.
        AbsentOrEmpty = "absent-or-empty",
        /// Null, missing or empty content, except in a last message that is the assistant's.
        ExceptFinalAssistant = "except-final-assistant",
    }
}

rule! {
    /// A message has no content.
    ///
    /// Models sometimes end a turn with nothing, and the empty turn is stored and sent back.
    "empty-message": EmptyMessage {
        counts: Emptiness = Emptiness::Absent,
        /// Whether reasoning will do in place of content.
        reasoning_suffices: bool,
        /// Whether an empty list of calls will do in place of content.
        call_list_suffices: bool,
    }
    fails: [
        ("anthropic", r#"[{ "role": "user", "content": "Renew my loan." }, { "role": "assistant", "content": [] },
            { "role": "user", "content": "Well?" }]"#),
        ("openai", r#"[{ "role": "user", "content": null }, { "role": "assistant", "reasoning_content": "Let me think." }]"#),
        ("gemini", r#"[{ "role": "user", "parts": [] }]"#),
    ],
    passes: [("openai", r#"[{ "role": "user", "content": "" }, { "role": "assistant", "content": null, "refusal": "No." }]"#)],
}

impl EmptyMessage {
    fn is_empty(&self, turn: &Turn) -> bool {
        let lacks_content = turn
            .content
            .is_none_or(|content| self.counts != Emptiness::Absent && !content.is(Kind::Object) && content.is_empty());
        // A Responses item without a role has a finding of its own.
        let is_message = turn.kind == TurnKind::Message
            && turn.role != Role::Tool
            && (turn.item_type.is_empty() || turn.role_name.is_some());
        lacks_content
            && is_message
            && turn.call_list.is_none_or(|calls| calls.is_empty() && !self.call_list_suffices)
            && !turn.needs_no_content
    }
}

impl Rule for EmptyMessage {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::EmptyTurns)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        for (index, turn) in history.turns.iter().enumerate().filter(|(_, turn)| self.is_empty(turn)) {
            let is_final_assistant = index + 1 == history.turns.len() && turn.role == Role::Assistant;
            if is_final_assistant && self.counts == Emptiness::ExceptFinalAssistant {
                continue;
            }
            if self.reasoning_suffices && history.parts_of(turn).iter().any(Part::is_thinking) {
                continue;
            }
            if turn.has_unknown_field {
                cx.leave_unchecked(turn.json, "a field that toolvet does not know may take the place of content");
                continue;
            }
            let problem = cx.report(turn.content.unwrap_or(turn.json), "this message has no content");
            problem.supersede_others().help("leave the message out");
            // A user's turn stays, because the turns around it may not do without one.
            if turn.role == Role::User || wire.holds_more_than_its_role(turn.json) {
                let filler = if wire.layout().results_are_turns {
                    "(empty)".into()
                } else {
                    Value::list([wire.write_text("(empty)".into())])
                };
                let edit = Edit::set(wire.fields_of(turn.json), wire.turn_keys().content, filler);
                problem.safe_fix("mark it as empty in words", [edit]);
            } else {
                problem.safe_fix("remove the message", [Edit::Remove(turn.json)]);
            }
        }
    }
}
