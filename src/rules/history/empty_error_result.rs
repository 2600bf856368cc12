use crate::rules::prelude::*;

rule! {
    /// A result is marked as an error, but has no content.
    ///
    /// It comes from an exception with an empty message, or a command that failed without output.
    "empty-error-result": EmptyErrorResult
    fails: [("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "tool_use", "id": "t1", "name": "renew", "input": {} }] },
        { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "t1", "content": "", "is_error": true }] }]"#)],
    passes: [("bedrock", r#"[{ "role": "user", "content": [{ "toolResult": { "toolUseId": "a", "content": [] } }] }]"#)],
}

impl Rule for EmptyErrorResult {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Results)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        for result in history.results().filter(|result| result.failed()) {
            let is_only_empty_text =
                matches!(history.parts_inside(result), [only] if only.text().is_some_and(Json::is_empty));
            if result.content.is_none_or(Json::is_empty) || is_only_empty_text {
                let content = Value::list([wire.write_text("The tool failed without a message.".into())]);
                cx.report(result.content.unwrap_or(result.holder), "an error result has to have content")
                    .help("tell the model what went wrong")
                    .safe_fix(
                        "say that the tool failed",
                        [Edit::set(result.holder, wire.turn_keys().result_content, content)],
                    );
            }
        }
    }
}
