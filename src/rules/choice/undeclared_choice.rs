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
    passes: [("openai", r#"{ "input": "Hi", "tools": [{ "type": "web_search" }], "tool_choice": { "type": "web_search_preview" } }"#)],
}

impl Rule for UndeclaredChoice {
    fn check(&self, cx: &mut Context) {
        let request = cx.request;
        let Some(choice) = request.choice.as_ref().filter(|_| !request.tools.is_empty()) else { return };
        if choice.names.is_empty() && choice.types.is_empty() {
            return;
        }
        let is_chosen_kind = |tool: &&Tool| match choice.json.text_of("type") {
            "custom" => tool.kind == ToolKind::Custom,
            "function" => tool.kind != ToolKind::Custom,
            _ => true,
        };
        let declared: NameSet = cx.tools().filter(is_chosen_kind).filter_map(|tool| tool.name?.str()).collect();
        let types: Vec<&str> =
            cx.tools().filter(|tool| !tool.is_callable()).map(|tool| tool.type_name).take(64).collect();
        // A built-in tool goes by several dated and preview spellings.
        let has_type = |wanted: &str| types.iter().any(|known| known.starts_with(wanted) || wanted.starts_with(known));
        let has_toolset = types.contains(&"mcp_toolset");
        let names = choice.names.iter().filter(|name| !declared.contains(name.text()) && !has_toolset);
        for &name in names.chain(choice.types.iter().filter(|kind| !has_type(kind.text()))) {
            let likely = nearest(
                name.text(),
                &mut request.tools.iter().filter(is_chosen_kind).filter_map(|tool| tool.name?.str()),
            );
            let auto = super::make_auto(cx, choice);
            cx.report(name, format!("{} is not among the request's tools", show(name)))
                .help("declare the tool, or choose another")
                .suggest(likely)
                .unsafe_fix("choose the tool with the nearest name", likely.map(|likely| Edit::replace(name, likely)))
                .unsafe_fix("let the model choose", auto);
        }
    }
}
