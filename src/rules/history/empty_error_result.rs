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
    fn check(&self, cx: &mut Context) {
        let wire = cx.wire();
        let is_blank = |content: Json| {
            content.is_empty()
                || (content.count() == 1 && content.items().any(|part| part.get("text").is_some_and(Json::is_empty)))
        };
        for result in cx.native_history.results().filter(|result| result.failed && result.payload.is_none_or(is_blank))
        {
            let holder = result.id.and_then(Json::parent).unwrap_or(result.json);
            let content = Value::list([wire.write_text("The tool failed without a message.".into())]);
            cx.report(result.payload.unwrap_or(holder), "an error result has to have content")
                .help("tell the model what went wrong")
                .safe_fix("say that the tool failed", [Edit::set(holder, "content", content)]);
        }
    }
}
