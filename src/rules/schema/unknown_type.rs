use crate::rules::prelude::*;
use crate::schema::{Flaw, Types, type_names};

rule! {
    /// `type` names something that is no JSON Schema type.
    ///
    /// It is usually a programming language's word, such as `str` or `any`. Upper-case names are right only in
    /// Gemini's `parameters`.
    "unknown-type": UnknownType {
        /// Whether a name that is wrong only in its case counts.
        minds_case: bool,
        /// Whether `"type": null` is taken for no type.
        may_be_null: bool,
    }
    judges: Value,
    fails: [
        ("openai", r#"{ "type": "object", "properties": { "isbn": { "type": "str" } } }"#),
        ("openai", r#"{ "type": "OBJECT", "properties": { "a": { "type": ["strnig", null] }, "b": { "type": "any" } } }"#),
    ],
    passes: [("gemini", r#"{ "type": "OBJECT", "properties": { "type": { "type": 1 } } }"#)],
}

impl Rule for UnknownType {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SchemaDefects)
    }

    fn check(&self, cx: &mut Context) {
        for usage in cx.schemas() {
            for defect in usage.schema.defects.iter().filter(|defect| defect.flaw == Flaw::UnknownType) {
                let value = defect.value;
                if Type::parse_openapi(value).is_some() && (cx.is_openapi(usage) || !self.minds_case) {
                    continue;
                }
                if self.may_be_null && value.is(Kind::Null) {
                    continue;
                }
                let certain = Type::meant_by(value).map(Type::name);
                let likely = certain.or_else(|| nearest(value.text(), &mut Types::all().iter().map(Type::name)));
                let problem = cx.report(value, format!("{} is not a JSON Schema type", show(value)));
                problem.supersede_others().help(format!("use {}", one_of(&type_names(Types::all())))).suggest(likely);
                match (usage.schema.correction(defect), likely) {
                    (Some(correction), _) => problem.safe_fix(correction.title, correction.edits),
                    (None, Some(name)) => {
                        problem.unsafe_fix(format!("change it to \"{name}\""), [Edit::replace(value, name)])
                    }
                    (None, None) => problem.unsafe_fix("remove it", [Edit::Remove(value)]),
                };
            }
        }
    }
}
