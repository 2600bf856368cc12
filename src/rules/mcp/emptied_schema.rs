use crate::model::Metadata;
use crate::rules::prelude::*;

/// What the command adds to the `_meta` of such a tool.
const MARK: &str = "toolvet/emptied-schema";

rule! {
    /// A tool's Zod schema is not an object, so version 1 of the MCP SDK lists the tool with no parameters.
    ///
    /// A union is the usual cause. The model then has to guess the arguments. The listing itself shows no trace of
    /// this, so the command marks the tool in its `_meta` when it checks a module that exports the server or the tool.
    "emptied-schema": EmptiedSchema
    fails: [("mcp", r#"{ "name": "notify", "inputSchema": { "type": "object", "properties": {} },
        "_meta": { "toolvet/emptied-schema": true } }"#)],
    passes: [("mcp", r#"{ "name": "ping", "inputSchema": { "type": "object", "properties": {} } }"#)],
}

impl Rule for EmptiedSchema {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Tools.named(NameFilter::of("_meta")))
    }

    fn check(&self, cx: &mut Context) {
        for tool in cx.tools() {
            let Some((shape, schema)) = tool.shape.zip(tool.parameters) else { continue };
            let is_mark = |metadata: &Metadata| matches!(metadata, Metadata::Extension { key: MARK, .. });
            if shape.wire().metadata(tool).iter().any(is_mark) {
                cx.report(schema, "the Zod schema is not an object, so MCP SDK 1.x lists the tool with no parameters")
                    .help("make it a property of a z.object()");
            }
        }
    }
}
