use crate::rules::prelude::*;

rule! {
    /// A result says that its tool is still running, but the request lacks the tool with which the model waits for it.
    "invalid-result-status": InvalidResultStatus {
        /// How the type of the tool that has to be declared starts.
        needs_tool: String,
    }
    fails: [("anthropic", r#"{ "tools": [{ "name": "renew", "input_schema": { "type": "object" } }], "messages": [
        { "role": "assistant", "content": [{ "type": "tool_use", "id": "t1", "name": "renew", "input": {} }] },
        { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "t1", "content": "Started.", "status": "running" }] }] }"#)],
    passes: [("anthropic", r#"{ "tools": [{ "type": "wait_20261101", "name": "wait" }], "messages": [
        { "role": "assistant", "content": [{ "type": "tool_use", "id": "t1", "name": "renew", "input": {} }] },
        { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "t1", "content": "Started.", "status": "running" }] }] }"#)],
}

impl Rule for InvalidResultStatus {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Results)
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        if cx.body().is_none() || history.results().all(|result| result.running.is_none()) {
            return;
        }
        let can_wait = cx.tools().any(|tool| tool.type_name.starts_with(&self.needs_tool));
        for status in history.results().filter_map(|result| result.running) {
            if status.text() != "running" {
                cx.leave_unchecked(status, "toolvet does not know this status");
            } else if !can_wait && cx.request.hidden_tools.is_some() {
                cx.leave_unchecked(status, "the wait tool may be declared where toolvet cannot see it");
            } else if !can_wait {
                cx.report(status, "this result leaves its call running, but the request has no wait tool")
                    .help("declare the wait tool, or send the result when the tool has finished");
            }
        }
    }
}
