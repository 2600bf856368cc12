use crate::rules::prelude::*;

rule! {
    /// The request answers a call that running code made, and does not name that code's `container`.
    "missing-container": MissingContainer
    fails: [("anthropic", r#"{ "model": "claude-opus-5", "messages": [
        { "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "find_book", "input": {},
            "caller": { "type": "code_execution_20260120", "tool_id": "srvtoolu_1" } }] },
        { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "a", "content": "Shelf 4." }] }] }"#)],
    passes: [("anthropic", r#"{ "model": "claude-opus-5", "messages": [
        { "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "f", "input": {}, "caller": { "type": "direct" } }] },
        { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "a" }] }] }"#)],
}

impl Rule for MissingContainer {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Results)
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        let (Some(body), Some(last)) = (cx.body(), history.turns.last()) else { return };
        if history.has_container || history.continues {
            return;
        }
        let mut answered = history.parts_of(last).iter().filter_map(|part| history.call_of(history.as_result(part)?));
        if let Some(call) = answered.find(|call| call.is_from_code) {
            cx.report(body, format!("code is waiting for {}, so `container` is required", quote(call.name_text())))
                .related(call.json, "the call that it made")
                .help("send the `container.id` of the response that had the call");
        }
    }
}
