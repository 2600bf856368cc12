use crate::rules::prelude::*;

rule! {
    /// A result does not repeat the `toolset_name` of its call.
    "missing-toolset-name": MissingToolsetName
    fails: [("anthropic", r#"[
        { "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "click", "toolset_name": "browser", "input": {} }] },
        { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "a", "content": "Clicked." }] }]"#)],
    passes: [("anthropic", r#"[
        { "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "click", "input": {} }] },
        { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "a", "content": "Clicked." }] }]"#)],
}

impl Rule for MissingToolsetName {
    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        for call in history.calls() {
            let Some((name, result)) = call.json.field("toolset_name").zip(history.partner(call)) else { continue };
            if result.json.text_of("toolset_name") != name.text() {
                cx.report(result.json, format!("this result lacks the `toolset_name` of its call, {}", show(name)))
                    .related(name, "the call's")
                    .help("copy it from the call")
                    .safe_fix("copy it from the call", [Edit::set(result.json, "toolset_name", name)]);
            }
        }
    }
}
