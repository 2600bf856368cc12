use crate::Api;
use crate::json::Members;
use crate::rules::prelude::*;
use crate::wire::Function;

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
    fn check(&self, cx: &mut Context) {
        if cx.body().is_none() {
            return;
        }
        let api = cx.api;
        for tool in cx.tools().filter(|tool| tool.shape != Some(api)) {
            let written = tool.shape.map_or("a plain function's", |shape| shape.wire().title());
            let own = api.wire().title();
            let problem = cx.report(tool.entry, format!("this tool is in {written} shape, but the request is {own}"));
            let example = Function {
                name: "…".into(),
                description: None,
                schema: Some(object! {}),
                strict: None,
                openapi: false,
            };
            problem.help(format!("write it as `{}`", entry(api, example, Vec::new())));
            let is_in_list =
                tool.entry.parent().is_some_and(|list| list.is(Kind::Array) && list.key() == Some("tools"));
            if let Some(name) = tool.name.filter(|_| tool.kind == ToolKind::Function && is_in_list) {
                let (reshaped, is_whole) = reshape(tool, name, api);
                problem.fix(
                    is_whole,
                    format!("rewrite it in {own} shape"),
                    [Edit::before(tool.entry, reshaped), Edit::Remove(tool.entry)],
                );
            }
        }
    }
}

fn entry<'a>(api: Api, function: Function<'a>, extra: Members<'a>) -> Value<'a> {
    let mut list = api.wire().write_tool_list(vec![(api.wire().write_tool(function, extra), true)]);
    list.swap_remove(0)
}

/// The tool in the shape of `api`, and whether that has room for all that the tool said.
fn reshape<'a>(tool: &Tool<'a>, name: Json<'a>, api: Api) -> (Value<'a>, bool) {
    let read = |key: &str| key == "type" || tool.shape.unwrap_or(Api::Responses).wire().tool_keys().contains(&key);
    let outer = tool.entry.entries().filter(|(_, value)| tool.entry != tool.definition && *value != tool.definition);
    let others = tool.definition.entries().chain(outer).filter(|(key, _)| !read(key));
    // Only the shapes of one family share their other fields. A webhook's must never reach a model.
    let is_kin = matches!((tool.shape, api), (Some(Api::Chat | Api::Responses) | None, Api::Chat | Api::Responses));
    let (kept, lost): (Vec<_>, Vec<_>) = others.partition(|_| is_kin);
    // Chat reads a missing `strict` as false, and Responses as true where it can.
    let strict = tool.strict.and_then(Json::bool).or((api == Api::Responses).then_some(false));
    let (description, schema) = (tool.description.map(Value::from), tool.parameters.map(Value::from));
    let function = Function { name: name.into(), description, schema, strict, openapi: false };
    let extra = kept.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
    let keeps_strict = strict != Some(true) || api.wire().tool_keys().contains(&"strict");
    (entry(api, function, extra), lost.is_empty() && keeps_strict)
}
