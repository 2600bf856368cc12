use super::repair::allow_null;
use crate::rules::prelude::*;

rule! {
    /// Under `strict`, a property is not listed in `required`.
    ///
    /// The way to keep it optional is to require it and allow null. The handler then gets null where it got nothing,
    /// so the fix is unsafe. A `toolset` turns the null back.
    "optional-property": OptionalProperty
    judges: SchemaAndParent,
    fails: [
        ("openai strict", r#"{ "type": "object", "properties": { "isbn": { "type": "string" }, "branch": { "type": "string" } },
            "required": ["isbn"], "additionalProperties": false }"#),
        ("openai strict", r##"{ "type": "object", "additionalProperties": false, "$defs": { "A": { "type": "string" } }, "properties": {
            "a": { "$ref": "#/$defs/A" }, "b": { "type": "string", "enum": ["x"] }, "c": { "anyOf": [{ "type": "number" }] } } }"##),
    ],
    passes: [("anthropic strict", r#"{ "type": "object", "properties": { "a": { "type": "string" } }, "additionalProperties": false }"#)],
}

impl Rule for OptionalProperty {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Properties))
    }

    fn check(&self, cx: &mut Context) {
        cx.each_with(keywords!(Properties), &mut |cx, usage, node| {
            let optional = usage.schema.optional_properties(node);
            if optional.is_empty() {
                return;
            }
            let names: Vec<&str> = optional.iter().map(|property| property.name).collect();
            let mut edits = Vec::with_capacity(names.len() + 1);
            optional.iter().for_each(|property| allow_null(property, &mut edits));
            let listed = node.required().map(Value::from).chain(names.iter().map(|&name| name.into()));
            edits.push(Edit::set(node.json, "required", Value::Array(listed.collect())));
            let verb = plural(names.len(), "is", "are");
            cx.report(
                node.get(Keyword::Required).unwrap_or(node.json),
                format!("{} {verb} optional, which `strict` forbids", all_of(&names)),
            )
            .help("list every property in `required`, and allow null where a value may be absent")
            .unsafe_fix("require every property, and allow null for the optional ones", edits);
        });
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.flags |= Need::AllRequired;
    }
}
