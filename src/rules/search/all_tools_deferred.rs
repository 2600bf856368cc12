use crate::rules::prelude::*;

rule! {
    /// Every tool is deferred, the search included, so the model starts with none.
    "all-tools-deferred": AllToolsDeferred
    fails: [("anthropic", r#"[{ "name": "find_book", "input_schema": { "type": "object" }, "defer_loading": true }]"#)],
    passes: [("anthropic", r#"[{ "type": "tool_search_tool_regex", "name": "tool_search_tool_regex" },
        { "name": "find_book", "input_schema": { "type": "object" }, "defer_loading": true }]"#)],
}

impl Rule for AllToolsDeferred {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SpecialTools)
    }

    fn check(&self, cx: &mut Context) {
        if !cx.request.shows_all_tools() || cx.request.declared().any(|tool| tool.deferred.is_none() || !tool.is_known)
        {
            return;
        }
        let first = cx.native_tools().find(|tool| tool.kind == ToolKind::Search).or(cx.native_tools().next());
        if let Some(flag) = first.and_then(|tool| tool.deferred) {
            cx.report(flag, "every tool is deferred, but at least one has to load at the start")
                .help("remove `defer_loading` from the tools that are used most")
                .unsafe_fix("load this tool at the start", [Edit::Remove(flag)]);
        }
    }
}
