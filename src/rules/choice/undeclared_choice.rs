use crate::rules::prelude::*;
use crate::schema::NameSet;

rule! {
    /// `tool_choice` names a tool that the request does not declare.
    "undeclared-choice": UndeclaredChoice
    fails: [
        ("openai", r#"{ "input": "Hello", "tools": [{ "type": "function", "name": "find_book" }],
            "tool_choice": { "type": "function", "name": "find_books" } }"#),
        ("openai", r#"{ "input": "Hi", "tools": [{ "type": "function", "name": "f" }], "tool_choice": { "type": "file_search" } }"#),
        ("openai", r#"{ "input": "Hi", "tools": [{ "type": "function", "name": "f" }], "tool_choice": { "type": "custom", "name": "f" } }"#),
    ],
    passes: [("openai", r#"{ "input": "Hi", "tools": [{ "type": "web_search" }], "tool_choice": { "type": "web_search_preview" } }"#),
        ("openai", r#"{ "input": "Hi", "tools": [{ "type": "web_search_2025_08_26" }], "tool_choice": { "type": "web_search_preview" } }"#),
        ("bedrock", r#"{ "messages": [], "additionalModelRequestFields": { "tools": [{ "type": "bash_20250124", "name": "bash" }] },
            "toolConfig": { "tools": [{ "toolSpec": { "name": "f" } }], "toolChoice": { "tool": { "name": "bash" } } } }"#)],
}

impl Rule for UndeclaredChoice {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::ChosenTools)
    }

    fn check(&self, cx: &mut Context) {
        let request = cx.request;
        let Some(choice) = request.choice.as_ref() else { return };
        if request.tools.is_empty() || (choice.names.is_empty() && choice.types.is_empty()) {
            return;
        }
        let is_chosen_kind =
            |tool: &&Tool| choice.kind.is_none_or(|kind| (kind == ToolKind::Custom) == (tool.kind == ToolKind::Custom));
        let candidates = || request.tools.iter().filter(is_chosen_kind).filter_map(|tool| tool.name?.str());
        let declared: NameSet = candidates().collect();
        let families: NameSet =
            cx.tools().filter(|tool| !tool.is_callable()).map(|tool| family(tool.type_name)).collect();
        let names = choice.names.iter().filter(|name| !declared.contains(name.text()));
        let types = choice.types.iter().filter(|type_name| !families.contains(family(type_name.text())));
        for &name in names.chain(types) {
            let auto = super::make_auto(cx, choice);
            let message = format!("{} is not among the request's tools", show(name));
            let Some(problem) = cx.report_absence(name, message) else { continue };
            let likely = nearest(name.text(), &mut candidates());
            problem
                .help("declare the tool, or choose another")
                .suggest(likely)
                .unsafe_fix("choose the tool with the nearest name", likely.map(|likely| Edit::replace(name, likely)))
                .unsafe_fix("let the model choose", auto);
        }
    }
}

/// A built-in tool's type without its date or its stage, as a choice may give any of them.
fn family(type_name: &str) -> &str {
    ["_20", "_preview", "_use"]
        .iter()
        .fold(type_name, |name, suffix| name.split_once(suffix).map_or(name, |(stem, _)| stem))
}
