use crate::rules::prelude::*;

rule! {
    /// A schema has `$ref` or `$defs`, where Vertex's own fields are `ref` and `defs`.
    "foreign-reference": ForeignReference
    fails: [("vertex parameters", r##"{ "type": "object", "properties": { "a": { "$ref": "#/$defs/A" } },
        "$defs": { "A": { "type": "string" } } }"##)],
    passes: [("vertex", r##"{ "functionDeclarations": [{ "name": "f", "parameters": { "type": "object",
        "properties": { "a": { "ref": "#/defs/A" } }, "defs": { "A": { "type": "string" } } } }] }"##)],
}

impl Rule for ForeignReference {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Ref))
    }

    fn check(&self, cx: &mut Context) {
        let request = cx.request;
        for usage in cx.schemas().filter(|usage| usage.schema.keywords.contains(Keyword::Ref)) {
            if let Some(first) = usage.schema.nodes.iter().find_map(|node| node.json.get("$ref")) {
                cx.report_key(first, "`$ref` may be refused in this field")
                    .help("use `parametersJsonSchema`, or write each definition out in place, as `convert` does")
                    .or_json_schema(request, usage);
            }
        }
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.banned |= Keyword::Ref | Keyword::Defs;
    }
}
