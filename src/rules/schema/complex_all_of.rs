use crate::rules::prelude::*;
use crate::schema::{Types, widened};

rule! {
    /// An `allOf` is more than the provider can merge.
    ///
    /// With two or more parts, none may be a `$ref`, `anyOf` or `allOf`, and their types have to agree, as do
    /// those of the properties that they share.
    "complex-all-of": ComplexAllOf
    fails: [("anthropic", r##"{ "name": "renew", "strict": true, "input_schema": { "type": "object", "additionalProperties": false,
        "properties": { "isbn": { "allOf": [{ "$ref": "#/$defs/Code" }, { "type": "string" }] } },
        "$defs": { "Code": { "type": "string" } } } }"##),
        ("anthropic strict", r#"{ "type": "object", "additionalProperties": false, "properties": { "book": { "allOf": [
            { "type": "object", "additionalProperties": false, "properties": { "isbn": { "type": "string" } } },
            { "type": "object", "additionalProperties": false, "properties": { "isbn": { "type": "number" } } }] } } }"#)],
    passes: [("anthropic strict", r##"{ "type": "object", "properties": { "a": { "allOf": [{ "$ref": "#/$defs/A" }] } }, "$defs": { "A": {} } }"##)],
}

impl Rule for ComplexAllOf {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(AllOf))
    }

    fn check(&self, cx: &mut Context) {
        cx.each_with(keywords!(AllOf), &mut |cx, usage, node| {
            let Some(list) = node.get(Keyword::AllOf).filter(|list| list.count() > 1 && !node.is_root()) else {
                return;
            };
            let parts = || usage.schema.under(node, Keyword::AllOf);
            let common = parts()
                .filter(|part| !part.types.is_empty())
                .fold(Types::all(), |common, part| common & widened(part.types));
            let properties = parts().flat_map(|part| usage.schema.under(part, Keyword::Properties));
            if common.is_empty()
                || have_conflict(properties)
                || parts().any(|part| part.has_any(keywords!(Ref | AnyOf | AllOf)))
            {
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

/// Whether two properties of one name have no type in common.
fn have_conflict<'n, 'a: 'n>(properties: impl Iterator<Item = &'n Node<'a>>) -> bool {
    let mut common = foldhash::HashMap::default();
    properties.filter(|property| !property.types.is_empty()).any(|property| {
        let types: &mut Types = common.entry(property.name).or_insert(Types::all());
        *types &= widened(property.types);
        types.is_empty()
    })
}
