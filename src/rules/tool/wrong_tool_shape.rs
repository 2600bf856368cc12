use crate::Api;
use crate::json::Members;
use crate::rules::prelude::*;
use crate::wire::{Function, ListEntry, other_fields};

rule! {
    /// A tool is in the shape of another API than the request's.
    ///
    /// Chat Completions nests a function under `function`, Responses has it flat, Messages calls its schema
    /// `input_schema`, and MCP calls it `inputSchema`.
    "wrong-tool-shape": WrongToolShape
    fails: [
        ("openai", r#"{ "model": "gpt-5.4", "input": "Is it on the shelf?", "tools": [{ "type": "function",
            "function": { "name": "find_book", "parameters": { "type": "object", "properties": {} } } }] }"#),
        ("anthropic", r#"{ "messages": [{ "role": "user", "content": "Hi" }],
            "tools": [{ "name": "f", "title": "F", "inputSchema": { "type": "object" } }] }"#),
        ("gemini", r#"{ "contents": [], "tools": [{ "type": "function", "name": "f", "parameters": { "type": "object" } }] }"#),
    ],
    passes: [("anthropic", r#"[{ "type": "function", "function": { "name": "f" } }]"#)],
}

impl Rule for WrongToolShape {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::ForeignTools)
    }

    fn check(&self, cx: &mut Context) {
        if cx.body().is_none() {
            return;
        }
        let api = cx.api;
        for tool in cx.tools().filter(|tool| tool.shape != Some(api)) {
            let written = tool.shape.map_or("a plain function's", |shape| shape.wire().title());
            let own = api.wire().title();
            let problem = cx.report(tool.entry, format!("this tool is in {written} shape, but the request is {own}"));
            if !tool.is_known {
                problem.help("leave it out, unless the provider has added it lately").at_most_warn();
                continue;
            }
            let example = Function {
                name: "…".into(),
                description: None,
                schema: Some(object! {}),
                strict: None,
                openapi: false,
            };
            problem.help(format!("write it as `{}`", entry(api, example, Vec::new())));
            let is_list_item = !tool.in_function_list && tool.entry.key().is_none();
            if let Some(name) = tool.name
                && tool.kind == ToolKind::Function
                && is_list_item
            {
                let Reshaped { entry, loses_nothing } = reshape(tool, name, api);
                let edits = [Edit::before(tool.entry, entry), Edit::Remove(tool.entry)];
                problem.fix(loses_nothing, format!("rewrite it in {own} shape"), edits);
            }
        }
    }
}

fn entry<'a>(api: Api, function: Function<'a>, extra: Members<'a>) -> Value<'a> {
    let written = api.wire().write_tool(function, extra);
    api.wire().write_tool_list(vec![ListEntry { kind: ToolKind::Function, written }]).swap_remove(0)
}

/// A tool in another shape.
struct Reshaped<'a> {
    entry: Value<'a>,
    /// Whether that shape has room for all that the tool said.
    loses_nothing: bool,
}

fn reshape<'a>(tool: &Tool<'a>, name: Json<'a>, api: Api) -> Reshaped<'a> {
    let features = api.wire().features();
    let others: Members = other_fields(tool).map(|(key, value)| (key.into(), value.into())).collect();
    // Only the shapes of one family share their other fields. A webhook's must never reach a model.
    let keeps_others = others.is_empty() || api.wire().shares_fields_with(tool.shape);
    let strict = tool.strict.and_then(Json::bool).or(features.strict_by_default.then_some(false));
    let keeps_strict = strict != Some(true) || features.strict;
    let function = Function {
        name: name.into(),
        description: tool.description.map(Value::from),
        schema: tool.parameters.map(Value::from),
        strict,
        openapi: false,
    };
    let extra = if keeps_others { others } else { Vec::new() };
    Reshaped { entry: entry(api, function, extra), loses_nothing: keeps_others && keeps_strict }
}
