use crate::rules::prelude::*;

rule! {
    /// A request has more than one tool search.
    "duplicate-search": DuplicateSearch
    fails: [("meta", r#"[{ "type": "tool_search" }, { "type": "tool_search" },
        { "type": "function", "name": "find_book", "defer_loading": true }]"#)],
    passes: [("meta", r#"[{ "type": "tool_search" }, { "type": "function", "name": "f", "defer_loading": true }]"#)],
}

impl Rule for DuplicateSearch {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SpecialTools)
    }

    fn check(&self, cx: &mut Context) {
        let mut searches = cx.native_tools().filter(|tool| tool.kind == ToolKind::Search && !tool.loaded);
        let Some(first) = searches.next() else { return };
        for search in searches {
            cx.report(search.entry, "the request already has a `tool_search` tool")
                .related(first.entry, "the first one")
                .help("keep one, hosted or client-executed")
                .fix(search.entry.same(first.entry), "remove this one", [Edit::Remove(search.entry)]);
        }
    }
}
