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
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Results)
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        let Some(key) = cx.wire().turn_keys().toolset else { return };
        for call in history.calls() {
            let Some(name) = call.toolset else { continue };
            for result in history.results_of(call).filter(|result| result.toolset.map_or("", Json::text) != name.text())
            {
                cx.report(result.json, format!("this result lacks the `{key}` of its call, {}", show(name)))
                    .related(name, "the call's")
                    .help("copy it from the call")
                    .safe_fix("copy it from the call", [Edit::set(result.holder, key, name)]);
            }
        }
    }
}
