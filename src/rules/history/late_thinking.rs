use crate::rules::prelude::*;

rule! {
    /// A message has thinking, but does not start with it.
    ///
    /// A store that keeps text and thinking apart may put them back in the wrong order.
    "late-thinking": LateThinking
    fails: [("anthropic", r#"{ "model": "claude-opus-4-5", "max_tokens": 2048, "thinking": { "type": "enabled", "budget_tokens": 1024 },
        "messages": [{ "role": "user", "content": "Hello" }, { "role": "assistant", "content": [
            { "type": "text", "text": "Hello!" }, { "type": "thinking", "thinking": "A greeting.", "signature": "c2ln" },
            { "type": "text", "text": "What can I do?" }] }, { "role": "user", "content": "Renew my loan." }] }"#)],
    passes: [("anthropic", r#"{ "model": "claude-opus-4-5", "max_tokens": 2048, "thinking": { "type": "enabled", "budget_tokens": 1024 },
        "messages": [{ "role": "user", "content": "Hello" }, { "role": "assistant", "content": [
            { "type": "thinking", "thinking": "A greeting.", "signature": "c2ln" }, { "type": "text", "text": "Hello!" },
            { "type": "thinking", "thinking": "Offer help.", "signature": "c2ln" }, { "type": "text", "text": "What can I do?" }] }] }"#)],
}

impl Rule for LateThinking {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Thinking)
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        for turn in history.turns.iter().filter(|turn| turn.role == Role::Assistant) {
            let [first, later @ ..] = history.parts_of(turn) else { continue };
            let starts_otherwise = first.text().is_some() || history.as_call(first).is_some();
            if starts_otherwise && let Some(thinking) = later.iter().find(|part| part.is_thinking()) {
                cx.report(first.json, "a message that has thinking has to start with it")
                    .related(thinking.json, "the thinking")
                    .help("send the blocks back in the order that the model gave them")
                    .unsafe_fix(
                        "move the thinking to the start",
                        [Edit::before(first.json, thinking.json), Edit::Remove(thinking.json)],
                    );
            }
        }
    }
}
