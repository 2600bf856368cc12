use crate::rules::prelude::*;

rule! {
    /// A function has no schema, and this provider wants one even for a function without arguments.
    "missing-schema": MissingSchema
    fails: [("mcp", r#"{ "tools": [{ "name": "list_branches", "description": "Lists them." }] }"#), ("anthropic", r#"{ "messages": [{ "role": "user", "content": "Hello" }], "tools": [{ "name": "list_branches" }] }"#)],
    passes: [("openai", r#"{ "type": "function", "function": { "name": "list_branches" } }"#)],
}

impl Rule for MissingSchema {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Tools)
    }

    fn check(&self, cx: &mut Context) {
        let Context { request, api, .. } = *cx;
        let wire = api.wire();
        // Only its schema's key gives a listed tool its shape, so without one the listing or the caller has to say so.
        let is_wrapped = request.tool_list.is_some_and(|list| list != request.root);
        let owns_plain_tools = wire.features().is_listing && (is_wrapped || cx.caller.named_providers <= 1);
        let is_own = |tool: &&Tool| tool.shape.map_or(owns_plain_tools, |shape| shape == api);
        let lacks_schema = |tool: &&Tool| tool.kind == ToolKind::Function && tool.parameters.is_none();
        let path = wire.keys().schemas[0];
        for tool in cx.tools().filter(is_own).filter(lacks_schema) {
            let empty = Value::Literal(r#"{"type":"object","properties":{}}"#);
            let (key, schema) = match path.split_once('.') {
                // A wrapper with no schema in it is malformed, and reported as that.
                Some((wrapper, _)) if tool.definition.has(wrapper) => continue,
                Some((wrapper, inner)) => (wrapper, object! { inner => empty }),
                None => (path, empty),
            };
            cx.report(tool.definition, format!("`{key}` is missing"))
                .help("a function without arguments takes an object with no properties")
                .safe_fix("add a schema with no properties", [Edit::set(tool.definition, key, schema)]);
        }
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.flags |= Need::Schema;
    }
}
