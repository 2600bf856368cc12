use crate::rules::prelude::*;

rule! {
    /// Hosted tool search has nothing to search, because no tool has `defer_loading: true`.
    ///
    /// Client-executed search is exempt, as the caller supplies the tools.
    "search-without-deferred": SearchWithoutDeferred
    fails: [("openai", r#"[{ "type": "tool_search" }, { "type": "function", "name": "find_book" }]"#)],
    passes: [("meta", r#"[{ "type": "tool_search" },
        { "type": "namespace", "name": "n", "tools": [{ "type": "function", "name": "f", "defer_loading": true }] }]"#)],
}

impl Rule for SearchWithoutDeferred {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SpecialTools)
    }

    fn check(&self, cx: &mut Context) {
        let search = cx.native_tools().find(|tool| tool.kind == ToolKind::Search && !tool.is_client_search());
        let Some(search) = search else { return };
        if !cx.request.shows_all_tools() || cx.tools().any(|tool| tool.deferred.is_some()) {
            return;
        }
        let message = "hosted tool search needs at least one deferred tool, and there is none";
        if let Some(problem) = cx.report_absence(search.entry, message) {
            problem
                .help("set `defer_loading: true` on the tools that the model should search for")
                .safe_fix("remove the search, which has nothing to find", [Edit::Remove(search.entry)]);
        }
    }
}
