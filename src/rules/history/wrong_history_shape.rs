use crate::rules::prelude::*;

rule! {
    /// A call or a result is in the shape of another API than the request's.
    ///
    /// A conversation was carried over to another API without being translated.
    "wrong-history-shape": WrongHistoryShape
    fails: [
        ("openai responses", r#"{ "input": [{ "role": "tool", "tool_call_id": "call_1", "content": "Shelf 4." }] }"#),
        ("openai chat", r#"{ "messages": [{ "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "a" }] }] }"#),
        ("anthropic", r#"{ "messages": [{ "role": "assistant", "content": null, "tool_calls": [] }] }"#),
    ],
    passes: [("anthropic", r#"[{ "role": "tool", "tool_call_id": "a", "content": "Shelf 4." }]"#)],
}

impl Rule for WrongHistoryShape {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Damage)
    }

    fn check(&self, cx: &mut Context) {
        let own = cx.wire().title();
        for &(item, shape) in &cx.history.foreign {
            cx.report(item, format!("this is in {} shape, but the conversation is {own}", shape.wire().title()))
                .supersede_others()
                .help("translate the stored conversation when you change APIs");
        }
    }
}
