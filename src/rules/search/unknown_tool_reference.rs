use crate::rules::prelude::*;
use crate::schema::NameSet;

rule! {
    /// A search result in the history refers to a tool that the request no longer declares.
    ///
    /// It happens when a server disconnects in the middle of a conversation, and then every later turn fails.
    "unknown-tool-reference": UnknownToolReference
    fails: [("anthropic", r#"{ "tools": [{ "name": "find_tools", "input_schema": { "type": "object" } }], "messages": [
        { "role": "assistant", "content": [{ "type": "tool_use", "id": "t1", "name": "find_tools", "input": {} }] },
        { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "t1",
            "content": [{ "type": "tool_reference", "tool_name": "renew" }] }] }] }"#)],
    passes: [("anthropic", r#"{ "tools": [{ "name": "renew", "input_schema": { "type": "object" } }], "messages": [
        { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "t1",
            "content": [{ "type": "tool_reference", "tool_name": "renew" }] }] }] }"#)],
}

impl Rule for UnknownToolReference {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::References)
    }

    fn check(&self, cx: &mut Context) {
        if cx.body().is_none() || cx.history.references.is_empty() {
            return;
        }
        let declared: NameSet = cx.tools().map(Tool::label).collect();
        for &name in cx.history.references.iter().filter(|name| !declared.contains(name.text())) {
            let notice = format!("[The tool {} is no longer available.]", name.text());
            let edit = cx.wire().withdraw_reference(name, notice);
            let title = if matches!(edit, Some(Edit::Remove(_))) {
                "remove the reference"
            } else {
                "say in text that the tool is gone"
            };
            if let Some(problem) = cx.report_absence(name, format!("{} is not among the request's tools", show(name))) {
                problem.help("keep declaring the tool, with `defer_loading: true` if need be").safe_fix(title, edit);
            }
        }
    }
}
