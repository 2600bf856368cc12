use crate::rules::prelude::*;

rule! {
    /// A list holds a tool that only another API has, such as a built-in or a custom tool.
    ///
    /// `convert` throws for such a tool, or with `lossy` leaves it out and sends the others.
    "foreign-built-in": ForeignBuiltIn
    fails: [("gemini", r#"[{ "type": "web_search_20250305", "name": "web_search" }]"#)],
    passes: [("anthropic", r#"[{ "type": "web_search_20250305", "name": "web_search" }]"#)],
}

impl Rule for ForeignBuiltIn {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SpecialTools)
    }

    fn check(&self, cx: &mut Context) {
        if cx.body().is_some() {
            return;
        }
        for tool in cx.tools().filter(|tool| tool.is_known && matches!(tool.kind, ToolKind::BuiltIn | ToolKind::Search))
        {
            if let Some(shape) = tool.shape.filter(|&shape| shape != cx.api) {
                cx.report(
                    tool.entry,
                    format!("{} is a built-in tool of {}", quote(tool.type_name), shape.wire().title()),
                )
                .help("leave it out for this provider");
            }
        }
    }
}
