use crate::rules::prelude::*;
use crate::schema::{Types, widened};

rule! {
    /// An `allOf` is more than the provider can merge.
    ///
    /// With two or more parts, none may be a `$ref`, `anyOf` or `allOf`, and their types have to agree.
    "complex-all-of": ComplexAllOf
    fails: [("anthropic", r##"{ "name": "renew", "strict": true, "input_schema": { "type": "object", "additionalProperties": false,
        "properties": { "isbn": { "allOf": [{ "$ref": "#/$defs/Code" }, { "type": "string" }] } },
        "$defs": { "Code": { "type": "string" } } } }"##)],
    passes: [("anthropic strict", r##"{ "type": "object", "properties": { "a": { "allOf": [{ "$ref": "#/$defs/A" }] } }, "$defs": { "A": {} } }"##)],
}

impl Rule for ComplexAllOf {
    fn check(&self, cx: &mut Context) {
        cx.each_with(keywords!(AllOf), &mut |cx, usage, node| {
            let Some(list) = node.get(Keyword::AllOf).filter(|list| list.count() > 1 && !node.is_root()) else {
                return;
            };
            let parts = || usage.schema.under(node, Keyword::AllOf);
            let common = parts()
                .filter(|part| !part.types.is_empty())
                .fold(Types::all(), |common, part| common & widened(part.types));
            if common.is_empty() || parts().any(|part| part.has_any(keywords!(Ref | AnyOf | AllOf))) {
                cx.report(list, "the parts of this `allOf` cannot be merged under `strict`")
                    .help("merge them into one schema, as `convert` does")
                    .or_loosen(usage);
            }
        });
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.banned |= Keyword::AllOf;
    }
}
