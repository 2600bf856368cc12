use crate::rules::prelude::*;

rule! {
    /// A tool is deferred, but the request has no tool search to load it.
    "deferred-without-search": DeferredWithoutSearch
    fails: [("meta", r#"[{ "type": "function", "name": "find_book", "defer_loading": true }]"#)],
    passes: [("meta", r#"{ "type": "function", "name": "find_book", "defer_loading": true }"#)],
}

impl Rule for DeferredWithoutSearch {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SpecialTools)
    }

    fn check(&self, cx: &mut Context) {
        let mut flags = cx.native_tools().filter(|tool| tool.is_known && !tool.loaded).filter_map(|tool| tool.deferred);
        let Some((first, list)) = flags.next().zip(cx.request.tool_list) else { return };
        if cx.tools().any(|tool| tool.kind == ToolKind::Search) {
            return;
        }
        let others = flags.count();
        let subject = if others == 0 { "this tool is".into() } else { format!("this tool and {others} more are") };
        let addition = cx.api.wire().write_search().map(|search| Edit::append(list, search));
        let message = format!("{subject} deferred, but the request has no `tool_search` tool");
        if let Some(problem) = cx.report_absence(first, message) {
            problem
                .help("add `{ \"type\": \"tool_search\" }` to the tools, or remove `defer_loading`")
                .unsafe_fix("add hosted tool search", addition);
        }
    }
}
