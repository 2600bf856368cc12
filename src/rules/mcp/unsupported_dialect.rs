use crate::rules::prelude::*;

rule! {
    /// An `outputSchema` declares a draft other than 2020-12, which is the only one that a client has to support.
    ///
    /// Some releases of Claude's clients fail every call to such a tool. Version 1 of the TypeScript SDK declares draft 7
    /// for every Zod schema, unless you write `z.object({ … }).meta({ $schema: undefined })`.
    "unsupported-dialect": UnsupportedDialect
    fails: [("mcp", r#"{ "name": "find_book", "inputSchema": { "type": "object" },
        "outputSchema": { "$schema": "http://json-schema.org/draft-07/schema#", "type": "object" } }"#)],
    passes: [("mcp", r#"{ "name": "f", "inputSchema": { "$schema": "http://json-schema.org/draft-07/schema#", "type": "object" } }"#)],
}

impl Rule for UnsupportedDialect {
    fn check(&self, cx: &mut Context) {
        for schema in cx.schemas().map(|usage| &usage.schema).filter(|schema| !schema.declares(&["2020-12"])) {
            let Some(dialect) = schema.root().get(Keyword::Dialect) else { continue };
            let reads_alike = schema.defects.is_empty()
                && schema.keywords.is_disjoint(keywords!(Ref | Dependencies | AdditionalItems));
            cx.report(dialect, format!("some clients refuse an output schema that declares {}", show(dialect)))
                .help("write it in draft 2020-12, or leave `$schema` out, in Zod with `.meta({ $schema: undefined })`")
                .fix(reads_alike, "remove `$schema`", [Edit::Remove(dialect)]);
        }
    }
}
